// Playing cards as SVG. Their size is the CSS variable --card-width.

import { h, svg } from "../lib/dom.js";
import { capitalised } from "../lib/text.js";
import { COLOUR_SHAPES, colourFace } from "./colours.js";
import { COURTS } from "./courts.js";
import { JOKER, cardName, rankIndex, rankName, rankOf, suitOf } from "./notation.js";
import { PIPS, RANK_PATHS, STAR_PATH, SUIT_PATHS } from "./shapes.js";

/** @import { Deck } from "./notation.js" */

const UPSIDE_DOWN = "rotate(180 50 70)";
const LONGEST_BADGE = 72;

/**
 * @param {string} card
 * @param {string} [badge] What the card does, in a word or two.
 * @param {Deck} [rules]
 */
export function cardFace(card, badge = "", rules = null) {
  const face = rules?.faces?.shown[card];
  // Any other face of that deck shows what the card does.
  const hasBadge = badge && (!face || face[0] === "number");
  return h(
    "span",
    {
      class: `card ${colours(card, rules)}`,
      role: "img",
      "aria-label": cardName(card, rules),
      "data-card": card,
    },
    svg(
      "svg",
      { viewBox: "0 0 100 140", "aria-hidden": true },
      face ? colourFace(suitOf(card), face) : standardFace(card),
      hasBadge && ribbon(badge),
    ),
  );
}

export function cardBack() {
  return h(
    "span",
    { class: "card back", "aria-hidden": true },
    svg(
      "svg",
      { viewBox: "0 0 100 140" },
      svg("path", {
        class: "medallion",
        d: "M50 34Q60 56 78 70 60 84 50 106 40 84 22 70 40 56 50 34z",
      }),
      svg("path", { class: "rank", d: RANK_PATHS[8], transform: "translate(41.6 58) scale(1.2)" }),
    ),
  );
}

/**
 * A card as small as a word: its rank and suit alone.
 * @param {string} card
 * @param {Deck} [rules]
 */
export function cardChip(card, rules = null) {
  const [rank, suit, name] = [rankOf(card), suitOf(card), cardName(card, rules)];
  const attributes = { class: `card-chip ${colours(card, rules)}`, role: "img", "aria-label": name };
  if (rules?.faces) {
    const sign = suit && symbol(COLOUR_SHAPES[suit], "");
    return h("span", attributes, suit ? rankName(rank, rules) : name, sign);
  }
  const index = rank === JOKER ? capitalised(rankName(JOKER)) : rankIndex(rank);
  return h("span", attributes, index, symbol(signOf(card), colours(card, rules)));
}

/**
 * A suit's sign, one em across, in the suit's colour. It is decoration: name the suit beside it.
 * @param {string} suit
 * @param {Deck} [rules]
 */
export function suitSymbol(suit, rules = null) {
  return rules?.faces
    ? symbol(COLOUR_SHAPES[suit], `tint colour-${suit}`)
    : symbol(SUIT_PATHS[suit], `suit-${suit}`);
}

/** @param {string} card */
function standardFace(card) {
  const [rank, sign] = [rankOf(card), signOf(card)];
  const index = () =>
    rank === JOKER
      ? [pip(sign, 15, 19, 1.05), pip(sign, 15, 40, 0.55)]
      : [cornerIndex(rankIndex(rank)), pip(sign, 14, 41, 0.74)];
  return [...middle(rank, sign), ...index(), svg("g", { transform: UPSIDE_DOWN }, index())];
}

/**
 * Letters that have no drawing here are set in type.
 * @param {string} index
 */
function cornerIndex(index) {
  return index in RANK_PATHS
    ? svg("path", { class: "rank", d: RANK_PATHS[index], transform: "translate(7 9)" })
    : svg("text", { class: "index", x: 14, y: 30 }, index);
}

/** @param {string} card */
function signOf(card) {
  const suit = suitOf(card);
  return suit ? SUIT_PATHS[suit] : STAR_PATH;
}

/**
 * The class that gives a card its colours.
 * @param {string} card
 * @param {Deck} rules
 */
function colours(card, rules) {
  if (rules?.faces) return `coloured colour-${suitOf(card) ?? "wild"}`;
  return suitOf(card) ? `suit-${suitOf(card)}` : `joker-${card}`;
}

/**
 * @param {string} sign
 * @param {string} classes
 */
function symbol(sign, classes) {
  return svg(
    "svg",
    { class: `suit-symbol ${classes}`, viewBox: "-11 -11 22 22", "aria-hidden": true },
    svg("path", { d: sign }),
  );
}

/**
 * @param {string} rank
 * @param {string} sign
 */
function middle(rank, sign) {
  if (rank in PIPS)
    return PIPS[rank].map(([x, y]) =>
      pip(sign, x, y, Math.min(1, 1.28 - PIPS[rank].length * 0.047)),
    );
  if (rank === "A")
    return [svg("circle", { class: "halo", cx: 50, cy: 70, r: 29 }), pip(sign, 50, 70, 2.1)];
  const half = () => COURTS[rank].map(([paint, d]) => svg("path", { class: paint, d }));
  return [
    svg("g", { class: `court court-${rank}` }, half()),
    svg("g", { class: `court court-${rank}`, transform: UPSIDE_DOWN }, half()),
    svg("circle", { class: "seal", cx: 50, cy: 70, r: 7 }),
    pip(sign, 50, 70, 0.45),
  ];
}

/**
 * @param {string} sign
 * @param {number} x
 * @param {number} y
 * @param {number} scale
 */
function pip(sign, x, y, scale) {
  const transform = `translate(${x} ${y}) scale(${y > 70 ? -scale : scale})`;
  return svg("path", { class: "pip", d: sign, transform });
}

/**
 * It runs up the left edge, which is the part of a card that shows in a hand.
 * @param {string} badge
 */
function ribbon(badge) {
  const length = Math.min(LONGEST_BADGE - 10, badge.length * 9.5);
  return svg(
    "g",
    { class: "ribbon", transform: `translate(4 ${66 + length}) rotate(-90)` },
    svg("rect", { width: length + 10, height: 20, rx: 6 }),
    svg(
      "text",
      { x: 5, y: 15, textLength: length, lengthAdjust: "spacingAndGlyphs" },
      badge.toUpperCase(),
    ),
  );
}
