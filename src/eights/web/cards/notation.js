// Cards are strings such as "10H". The jokers, "XR" and "XB", have no suit.

import { language } from "../lib/language.js";

export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
export const SUITS = ["C", "D", "H", "S"];
export const JOKER = "joker";
export const JOKERS = ["XR", "XB"];

/** @param {string} card */
export const rankOf = (card) => (JOKERS.includes(card) ? JOKER : card.slice(0, -1));

/** @param {string} card */
export const suitOf = (card) => (JOKERS.includes(card) ? null : card.slice(-1));

/** @param {string} card */
export const cardName = (card) => language.cards[card];

/** @param {string} suit */
export const suitName = (suit) => language.suits[suit];

/** @param {string} rank */
export const rankName = (rank) => language.ranks[rank];

/** @param {string} rank */
export const rankIndex = (rank) => language.indices[rank];

/** @param {string} move Such as "play 6H 8H S call", "draw" or "pass". */
export function parseMove(move) {
  const [kind, ...words] = move.split(" ");
  return {
    kind,
    cards: words.filter((word) => word !== "call" && !SUITS.includes(word)),
    suit: words.find((word) => SUITS.includes(word)),
    call: words.includes("call"),
  };
}
