// Cards are strings such as "10H".

export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
export const SUITS = ["C", "D", "H", "S"];

/** @type {Record<string, string>} */
export const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

/** @type {Record<string, string>} */
const RANK_NAMES = { A: "Ace", J: "Jack", Q: "Queen", K: "King" };

/** @param {string} card */
export const rankOf = (card) => card.slice(0, -1);

/** @param {string} card */
export const suitOf = (card) => card.slice(-1);

/** @param {string} rank */
export const rankName = (rank) => RANK_NAMES[rank] ?? rank;

/** @param {string} card */
export const cardName = (card) => `${rankName(rankOf(card))} of ${SUIT_NAMES[suitOf(card)]}`;

/** @param {string} move Such as "play 6H 8H S call", "draw" or "pass". */
export function parseMove(move) {
  const [kind, ...words] = move.split(" ");
  return {
    kind,
    cards: words.filter((word) => RANKS.includes(rankOf(word))),
    suit: words.find((word) => SUITS.includes(word)),
    call: words.includes("call"),
  };
}

/**
 * A move as advice: "Play the 8 of clubs and name hearts."
 * @param {string} move
 */
export function adviceFor(move) {
  const { kind, cards, suit } = parseMove(move);
  if (kind !== "play") return kind === "draw" ? "Draw." : "Pass.";
  const naming = suit ? ` and name ${SUIT_NAMES[suit]}` : "";
  return `Play ${cards.map((card) => `the ${cardName(card)}`).join(", then ")}${naming}.`;
}
