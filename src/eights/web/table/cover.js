// What hides a hand on a shared device. The turn can pass at any moment, so a tap that was meant
// for the table may land anywhere. No tap lifts the cover: its knob has to be slid.

import { h, set } from "../lib/dom.js";
import { tr } from "../lib/text.js";
import { icon } from "../ui/icons.js";

const FAR_ENOUGH = 0.7; // Of the way along the track.

/**
 * The message takes the focus, so that an Enter meant for a card does not reach the knob.
 * @param {string} name Whose turn it is.
 * @param {() => void} onLift
 */
export function cover(name, onLift) {
  return [
    h("p", { role: "status", tabindex: -1 }, tr("page.table.pass_device_name", { name })),
    slider(onLift),
  ];
}

/** @param {() => void} onLift */
function slider(onLift) {
  const label = tr("page.table.show_my_cards");
  const knob = h("button", { class: "button primary round", "aria-label": label }, icon("eye"));
  const words = h("span", { "aria-hidden": true }, tr("page.table.slide_to_show"));
  const track = h("div", { class: "slider" }, knob, words);
  /** @type {{ pointer: number, from: number } | null} */
  let drag = null;

  const room = () => track.clientWidth - knob.offsetWidth - 2 * knob.offsetLeft;
  /** @param {PointerEvent} event */
  const distance = ({ pointerId, clientX }) =>
    pointerId === drag?.pointer ? Math.min(room(), Math.max(0, clientX - drag.from)) : 0;
  const letGo = () => {
    drag = null;
    set(knob, { "--slid": "0px" });
  };

  knob.addEventListener("pointerdown", ({ pointerId, clientX }) => {
    drag = { pointer: pointerId, from: clientX };
    knob.setPointerCapture(pointerId);
  });
  knob.addEventListener("pointermove", (event) => set(knob, { "--slid": `${distance(event)}px` }));
  // Or Chromium makes a fling of a quick slide, and the next tap only stops that.
  knob.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  knob.addEventListener("pointercancel", letGo);
  knob.addEventListener("pointerup", (event) => {
    const isAcross = distance(event) >= FAR_ENOUGH * room();
    letGo();
    if (isAcross) onLift();
  });
  // A key or a screen reader presses it without a pointer.
  knob.addEventListener("click", (event) => event.detail || onLift());
  return track;
}
