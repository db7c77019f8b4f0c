// The rule sheet, which is all that the editor prints.

import { RANKS } from "../../cards/notation.js";
import { h, set } from "../../lib/dom.js";
import { redraw } from "../../lib/live.js";
import { howToPlay } from "../../ui/how-to-play.js";
import { fan } from "../parts.js";

/** @import { Description, Draft } from "./draft.js" */

// 235 mm, which leaves room for margins on both A4 and Letter.
const PAGE_HEIGHT_PX = 888;
const LARGEST_PT = 14;
const SMALLEST_PT = 3;

/**
 * @param {Draft} draft
 * @param {AbortSignal} signal
 */
export function ruleSheet(draft, signal) {
  const sheet = h("article", { class: "rule-sheet" });
  draft.watch(() => {
    const { description } = draft;
    if (description) redraw(sheet, description.code, () => content(description));
  });
  const fit = () => {
    for (let size = LARGEST_PT; size > SMALLEST_PT; size *= 0.96)
      if (set(sheet, { "--size": `${size}pt` }).offsetHeight <= PAGE_HEIGHT_PX) break;
  };
  addEventListener("beforeprint", fit, { signal });
  return sheet;
}

/** @param {Description} description */
function content({ name, settings, how_to_play: sections }) {
  const title = h("div", {}, h("p", {}, "How to play"), h("h1", {}, name));
  const ranks = RANKS.map((rank) => h("th", {}, rank));
  const points = RANKS.map((rank) => h("td", {}, settings.cards[rank].points));
  return [
    h("header", {}, title, fan(["AC", "JD", "8H", "QS"])),
    howToPlay(sections),
    h(
      "table",
      {},
      h("tr", {}, h("th", {}, "Card"), ranks),
      h("tr", {}, h("th", {}, "Points"), points),
    ),
  ];
}
