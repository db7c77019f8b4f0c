// The rule sheet, which is all that the editor prints.

import { cardChip } from "../../cards/card.js";
import { JOKER, rankIndex, rankName, rankOf } from "../../cards/notation.js";
import { h, set } from "../../lib/dom.js";
import { redraw } from "../../lib/live.js";
import { tr } from "../../lib/text.js";
import { howToPlay } from "../../ui/how-to-play.js";
import { fan } from "../parts.js";
import { ranksIn } from "./settings.js";

/** @import { Description, Draft } from "./draft.js" */

// 235 mm, which leaves room for margins on both A4 and Letter.
const PAGE_HEIGHT_PX = 888;
const LARGEST_PT = 14;
const SMALLEST_PT = 3;
const MOST_COLUMNS = 17;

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
function content(description) {
  const title = h(
    "div",
    {},
    h("p", {}, tr("page.common.how_to_play")),
    h("h1", {}, description.name),
  );
  return [
    h("header", {}, title, fan(["AC", "JD", "8H", "QS"])),
    howToPlay(description.how_to_play),
    description.counts_points && pointsTables(description),
  ];
}

/**
 * Each rank of the deck, and then each card that counts differently from its rank.
 * @param {Description} description
 */
function pointsTables(description) {
  const { settings, cards, faces } = description;
  const ranks = ranksIn(settings).map((rank) => ({
    heading: rank === JOKER || faces ? rankName(rank, description) : rankIndex(rank),
    points: settings.cards[rank].points,
  }));
  const singles = Object.entries(cards)
    .filter(([card, { points }]) => points !== settings.cards[rankOf(card)].points)
    .map(([card, { points }]) => ({ heading: cardChip(card, description), points }));
  const columns = [...ranks, ...singles];
  return Array.from({ length: Math.ceil(columns.length / MOST_COLUMNS) }, (_, row) => {
    const part = columns.slice(row * MOST_COLUMNS, (row + 1) * MOST_COLUMNS);
    const headings = part.map(({ heading }) => h("th", {}, heading));
    const values = part.map(({ points }) => h("td", {}, points));
    return h(
      "table",
      {},
      h("tr", {}, h("th", {}, tr("page.editor.card")), headings),
      h("tr", {}, h("th", {}, tr("page.editor.points")), values),
    );
  });
}
