// Cards are strings such as "10H". The jokers, "XR" and "XB", have no suit.

import { language } from "../lib/language.js";

/** @import { Rules } from "../lib/protocol.js" */
/** @typedef {Pick<Rules, "cards" | "faces"> | null} Deck */

export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
export const SUITS = ["C", "D", "H", "S"];
export const JOKER = "joker";
export const JOKERS = ["XR", "XB"];

/** @param {string} card */
export const rankOf = (card) => (JOKERS.includes(card) ? JOKER : card.slice(0, -1));

/** @param {string} card */
export const suitOf = (card) => (JOKERS.includes(card) ? null : card.slice(-1));

// With a game's `rules`, these name cards as its deck shows them.

/** @type {(card: string, rules?: Deck) => string} */
export const cardName = (card, rules) => rules?.cards[card]?.name ?? language.cards[card];

/** @type {(suit: string, rules?: Deck) => string} */
export const suitName = (suit, rules) => (rules?.faces ?? language).suits[suit];

/** @type {(rank: string, rules?: Deck) => string} */
export const rankName = (rank, rules) => (rules?.faces ?? language).ranks[rank];

/** @param {string} rank */
export const rankIndex = (rank) => language.indices[rank];

/** @param {string} move Such as "play 6H 8H S demand 7 swap 2 call", "draw" or "pass". */
export function parseMove(move) {
  const [kind, ...words] = move.replace(/^\d+: /, "").split(" ");
  const after = (/** @type {string} */ word) => words.find((_, at) => words[at - 1] === word);
  return {
    kind,
    cards: words.filter((word) => /^\w+[CDHS]$|^X[RB]$/.test(word)),
    suit: words.find((word) => SUITS.includes(word)),
    demand: after("demand"),
    swap: after("swap"),
    call: words.includes("call"),
  };
}
