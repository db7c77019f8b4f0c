// The cards chosen for a play, in order. What may be chosen comes from the server's options.

/** @import { Game } from "../../lib/protocol.js" */

/** @typedef {string} Held A card in the hand. With two decks, "6H#0" and "6H#1" are twins. */

/** @param {Held} held */
export const cardOf = (held) => held.split("#")[0];

/**
 * @param {string[]} cards
 * @returns {Held[]}
 */
export function asHeld(cards) {
  return cards.map((card, at) => `${card}#${cards.slice(0, at).filter((c) => c === card).length}`);
}

/**
 * What the server says about playing these cards, if they are a legal play.
 * @param {Game} game
 * @param {Held[]} selection
 */
export function playOf(game, selection) {
  const cards = selection.map(cardOf);
  if (!game.playable.includes(cards[0])) return undefined;
  return game.options?.plays[cards.sort().join(" ")];
}

/**
 * The selection after a tap on a card, and whether the card is refused, with the reason if known.
 * @param {Game} game
 * @param {Held[]} selection
 * @param {Held} held
 * @returns {{ selection: Held[], isRefused?: boolean, reason?: string }}
 */
export function choose(game, selection, held) {
  const card = cardOf(held);
  const play = playOf(game, selection);
  if (selection.includes(held)) {
    const rest = selection.filter((other) => other !== held);
    return { selection: stillLegal(game, rest) };
  }
  if (play?.next.includes(card)) return { selection: [...selection, held] };
  if (game.playable.includes(card)) return { selection: [held] };
  return { selection, isRefused: true, reason: play?.refused[card] };
}

/**
 * @param {Game} game
 * @param {Held[]} selection
 */
export function stillLegal(game, selection) {
  return playOf(game, selection) ? selection : [];
}
