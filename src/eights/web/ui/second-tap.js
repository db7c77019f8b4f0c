// A second tap, or a second press of a key, is meant for the control that took the first one.
// If another control has just taken its place, the press is dropped.

const PAUSE_MS = 500;
const FINGER_PX = 44;
const CONTROLS = "a, button, input, select, summary, textarea";

/**
 * @typedef {object} Press
 * @property {Element} control
 * @property {string | null} label A button that changes its words counts as another button.
 * @property {{ x: number, y: number } | null} point Null for a key.
 * @property {number} time
 */

/** @type {Press | null} */
let previous = null;
/** @type {KeyboardEvent | null} */
let lastKey = null;
/** @type {PointerEvent | null} */
let downAt = null;
/** @type {WeakMap<Node, number>} */
const addedAt = new WeakMap();

export function guardAgainstSecondTaps() {
  new MutationObserver((changes) => {
    for (const { addedNodes } of changes)
      for (const node of addedNodes) addedAt.set(node, performance.now());
  }).observe(document.body, { childList: true, subtree: true });
  addEventListener("keydown", noteKey, true);
  addEventListener("pointerdown", (event) => (downAt = event), true);
  addEventListener("pointerup", noteSlide, true);
  // Menus open, and sheets close, before the click.
  addEventListener("mousedown", check, true);
  addEventListener("click", check, true);
}

/** @param {KeyboardEvent} event */
function noteKey(event) {
  // Arrows are meant to reach another control each time.
  if (event.key !== lastKey?.key || event.key.startsWith("Arrow")) previous = null;
  lastKey = event;
}

/**
 * After a slide or a drag, the next tap is a first one.
 * @param {PointerEvent} event
 */
function noteSlide({ clientX, clientY }) {
  if (downAt && Math.hypot(clientX - downAt.clientX, clientY - downAt.clientY) > FINGER_PX)
    previous = null;
}

/** @param {MouseEvent} event */
function check(event) {
  const control = controlOf(event.target);
  if (!control) return;
  const point = event.detail ? { x: event.clientX, y: event.clientY } : null;
  const press = { control, label: control.textContent, point, time: performance.now() };
  if (previous && isRepeat(press, previous) && isTooSoon(press, previous)) {
    event.preventDefault();
    event.stopImmediatePropagation();
    previous.time = press.time;
  } else if (event.type === "click") {
    previous = press;
    if (point) lastKey = null;
  }
}

/**
 * Whether the same key or spot now leads to another control.
 * @param {Press} press
 * @param {Press} first
 */
function isRepeat({ control, label, point }, first) {
  if (control === first.control && label === first.label) return false;
  if (!point || !first.point) return !point && !first.point && lastKey !== null;
  const { x, y } = first.point;
  const isReplaced =
    control === first.control || controlOf(document.elementFromPoint(x, y)) !== first.control;
  return isReplaced && Math.hypot(point.x - x, point.y - y) < FINGER_PX;
}

/**
 * On a slow connection the new control comes late, so the pause also counts from then.
 * @param {Press} press
 * @param {Press} first
 */
function isTooSoon({ control, point, time }, first) {
  let since = first.time;
  for (let node = /** @type {Node | null} */ (control); node; node = node.parentNode)
    since = Math.max(since, addedAt.get(node) ?? 0);
  return time - since < PAUSE_MS || (!point && Boolean(lastKey?.repeat));
}

/** @param {EventTarget | null} target */
function controlOf(target) {
  if (!(target instanceof Element)) return null;
  return target.closest(CONTROLS) ?? target.closest("label")?.control ?? target;
}
