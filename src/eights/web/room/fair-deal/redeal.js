// Deals a finished round again from its proof, by the method of docs/fair-deals.md, and compares
// the result with what this page saw being played.

import { JOKER, JOKERS, RANKS, SUITS, rankOf } from "../../cards/notation.js";
import { bytesOf, fromHex, sha256 } from "./sha256.js";

/** @import { Game, LogEntry } from "../../lib/protocol.js" */

/**
 * @typedef {{ commitment: string, seed: string, salts: (string | null)[] }} Proof
 * @typedef {(cards: string[]) => string[]} Shuffle Gives a shuffled copy.
 *
 * @typedef {object} DealRules
 * @property {number} hand_size
 * @property {string[]} returned
 */

/**
 * Whether every card that was played, drawn or left over is where the proof puts it.
 * @param {Proof} proof
 * @param {DealRules} rules
 * @param {Game} game At the round's end.
 * @param {LogEntry[]} log The round's, from the deal on.
 */
export function agreesWithPlay(proof, rules, game, log) {
  const { dealer, hands, starter, stock } = dealAgain(proof, rules, game);
  let pile = [starter];
  let reshuffles = 0;
  /** @type {string[][]} As they were before hands began to change places. */
  let given = [];
  for (const [place, { kind, seat = 0, other = 0, count = 0, cards }] of log.entries()) {
    if (kind === "starter" && cards?.[0] !== starter) return false;
    if (kind === "played") {
      pile.push(...(cards ?? []));
      if (!cards?.every((card) => takeOut(hands[seat], card))) return false;
    } else if (kind === "reshuffled") {
      stock.push(...shuffler(proof, ++reshuffles)(pile.slice(0, -1)));
      pile = pile.slice(-1);
    } else if (kind === "drew") {
      const drawn = stock.splice(0, count);
      if (cards && !areSame(cards, drawn)) return false;
      hands[seat].push(...drawn);
    } else if (kind === "gave_hand") {
      if (log[place - 1].kind !== kind) given = [...hands];
      if (cards && !areSame(cards, given[seat])) return false;
      hands[other] = given[seat];
    }
  }
  const left = game.results[game.results.length - 1].hands;
  return dealer === game.dealer && hands.every((hand, seat) => areSame(hand, left[seat]));
}

/**
 * False if the hand lacks the card.
 * @param {string[]} hand
 * @param {string} card
 */
function takeOut(hand, card) {
  return hand.includes(card) && hand.splice(hand.indexOf(card), 1).length > 0;
}

/**
 * It is worked out from the rules, since a server could stack a deck that it sent.
 * @param {Game} game
 */
function freshDeck({ rules: { cards, settings }, players }) {
  const decks = players.length >= settings.two_decks_from ? 2 : 1;
  const copies = (/** @type {string} */ card) =>
    (settings.cards[card]?.copies ?? settings.cards[rankOf(card)].copies) || decks;
  const all = [...SUITS.flatMap((suit) => RANKS.map((rank) => rank + suit)), ...JOKERS];
  return [1, 2, 3, 4].flatMap((times) =>
    all.filter((card) => card in cards && copies(card) >= times),
  );
}

/**
 * @param {Proof} proof
 * @param {DealRules} rules
 * @param {Game} game
 */
function dealAgain(proof, { hand_size, returned }, game) {
  const shuffle = shuffler(proof, 0);
  const deck = freshDeck(game);
  const dealer = game.round === 1 ? cut(deck, game.active, shuffle) : game.dealer;
  const order = [
    ...game.active.filter((seat) => seat > dealer),
    ...game.active.filter((seat) => seat <= dealer),
  ];
  const dealt = hand_size * order.length;
  const isReturned = (/** @type {string} */ card) => returned.includes(card);
  if (dealt >= deck.length || deck.every(isReturned)) throw new RangeError("No card to turn up");

  let cards = shuffle(deck);
  while (cards.slice(dealt).every(isReturned)) cards = shuffle(cards);
  const hands = game.players.map((_, seat) =>
    cards.slice(0, dealt).filter((_, place) => order[place % order.length] === seat),
  );
  let stock = cards.slice(dealt);
  while (isReturned(stock[0])) stock = shuffle(stock);
  return { dealer, hands, starter: stock[0], stock: stock.slice(1) };
}

/**
 * @param {string[]} deck
 * @param {number[]} seats
 * @param {Shuffle} shuffle
 * @returns {number} The seat that cuts the lowest rank.
 */
function cut(deck, seats, shuffle) {
  if (seats.length === 1) return seats[0];
  const cards = shuffle(deck.filter((card) => rankOf(card) !== JOKER));
  const ranks = seats.map((_, place) => RANKS.indexOf(rankOf(cards[place])));
  const tied = seats.filter((_, place) => ranks[place] === Math.min(...ranks));
  return cut(deck, tied, shuffle);
}

/**
 * @param {Proof} proof
 * @param {number} stream
 * @returns {Shuffle}
 */
function shuffler({ seed, salts }, stream) {
  const parts = salts.map((salt) =>
    salt === null ? Array(32).fill(0) : sha256(new TextEncoder().encode(salt)),
  );
  const key = sha256([...fromHex(seed), ...parts.flat()]);
  /** @type {number[]} */
  const bytes = [];
  let blocks = 0;

  /** @type {(bound: number) => number} */
  const below = (bound) => {
    if (!bytes.length) bytes.push(...sha256([...key, ...bytesOf(stream), ...bytesOf(blocks++)]));
    const word = bytes.splice(0, 4).reduce((sum, byte) => sum * 256 + byte);
    return word < 2 ** 32 - (2 ** 32 % bound) ? word % bound : below(bound);
  };

  return ([...cards]) => {
    for (let place = cards.length - 1; place > 0; place--) {
      const other = below(place + 1);
      [cards[place], cards[other]] = [cards[other], cards[place]];
    }
    return cards;
  };
}

/** @type {(some: string[], others: string[]) => boolean} */
const areSame = (some, others) => some.toSorted().join() === others.toSorted().join();
