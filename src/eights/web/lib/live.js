// Parts of the page that follow the server without disturbing whoever is using them.

import { fill } from "./dom.js";

/** @import { Child } from "./dom.js" */

const CONTROLS = "a, button, input, select, summary, [tabindex]";

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Fill an element, unless it was last filled from equal data. A focused control hands the focus
 * to the one that takes its place.
 * @param {Element} element
 * @param {unknown} data Everything that `build` depends on.
 * @param {() => Child} build
 */
export function redraw(element, data, build) {
  const key = JSON.stringify(data);
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  const controls = () => /** @type {HTMLElement[]} */ ([...element.querySelectorAll(CONTROLS)]);
  const before = controls();
  const place = before.findIndex((control) => control === document.activeElement);
  fill(element, build());
  if (place < 0) return;
  const after = controls();
  const twin = after.find((control) => identity(control) === identity(before[place]));
  (twin ?? after[place] ?? after.at(-1))?.focus({ preventScroll: true });
}

/**
 * Make the next `redraw` happen, as when a control shows a change that the server refused.
 * @param {Element} element
 */
export function invalidate(element) {
  drawnFrom.delete(element);
}

/** @param {HTMLElement} control */
function identity(control) {
  const label = control.closest("label") ?? control.closest(".field")?.firstChild ?? control;
  return control.getAttribute("aria-label") ?? label.textContent;
}
