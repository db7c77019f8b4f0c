// The seconds left of a wait. Screen readers read it on request, not at every tick.

import { h, set } from "../lib/dom.js";
import { tr } from "../lib/text.js";

export const URGENT_SECONDS = 8;

export class Countdown {
  element = h("span", { class: "clock", role: "timer" });

  /**
   * @param {number | null} seconds
   * @returns {boolean} Whether the number changed.
   */
  show(seconds) {
    const text = seconds === null ? "" : tr("page.room.seconds_s", { seconds });
    if (text === this.element.textContent) return false;
    set(this.element, { "data-urgent": seconds !== null && seconds <= URGENT_SECONDS });
    this.element.textContent = text;
    return true;
  }
}
