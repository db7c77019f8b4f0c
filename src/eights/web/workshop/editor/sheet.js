// The rule sheet, which is all that the editor prints.

import { RANKS } from "../../cards/notation.js";
import { fill, h, set } from "../../lib/dom.js";
import { howToPlay } from "../../ui/how-to-play.js";
import { fan } from "../parts.js";

/** @import { Draft } from "./draft.js" */

// The room that text takes grows with its length and the square of its size.
const ROOM = 480_000;
const LINE_END = 40;
const LARGEST_PT = 13;

/** @param {Draft} draft */
export function ruleSheet(draft) {
  const sheet = h("article", { class: "rule-sheet" });
  draft.watch(() => {
    if (!draft.description || sheet.dataset.code === draft.description.code) return;
    const { name, code, how_to_play: sections } = draft.description;
    const sentences = sections.flatMap((section) => section.sentences);
    const length = sentences.join("").length + LINE_END * sentences.length;
    const size = Math.min(LARGEST_PT, Math.sqrt(ROOM / length));
    const points = RANKS.map((rank) => h("td", {}, draft.rules.cards[rank].points));
    const ranks = RANKS.map((rank) => h("th", {}, rank));
    set(sheet, { "data-code": code, "--size": `${size.toFixed(1)}pt` });
    fill(
      sheet,
      h(
        "header",
        {},
        h("div", {}, h("p", {}, "How to play"), h("h1", {}, name)),
        fan(["AC", "JD", "8H", "QS"]),
      ),
      howToPlay(sections),
      h(
        "table",
        {},
        h("tr", {}, h("th", {}, "Card"), ranks),
        h("tr", {}, h("th", {}, "Points"), points),
      ),
    );
  });
  return sheet;
}
