// Cards are strings such as "10H". The jokers, "XR" and "XB", have no suit.

export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
export const SUITS = ["C", "D", "H", "S"];
export const JOKER = "joker";

/** @type {Record<string, string>} */
export const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

/** @type {Record<string, string>} */
const RANK_NAMES = { A: "Ace", J: "Jack", Q: "Queen", K: "King" };

/** @type {Record<string, string>} */
const JOKER_NAMES = { XR: "red joker", XB: "black joker" };

/** @param {string} card */
export const rankOf = (card) => (card in JOKER_NAMES ? JOKER : card.slice(0, -1));

/** @param {string} card */
export const suitOf = (card) => (card in JOKER_NAMES ? null : card.slice(-1));

/** @param {string} rank */
export const rankName = (rank) => RANK_NAMES[rank] ?? rank;

/** @param {string} card */
export function cardName(card) {
  const suit = suitOf(card);
  return suit ? `${rankName(rankOf(card))} of ${SUIT_NAMES[suit]}` : JOKER_NAMES[card];
}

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
