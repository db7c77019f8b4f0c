// The cards chosen for a play, in order. What may be chosen comes from the server's options.

import { SUITS } from "../../cards/notation.js";

/** @import { Game } from "../../lib/protocol.js" */

/** @typedef {string} Held A card in the hand. With two decks, "6H#0" and "6H#1" are twins. */
/** @typedef {{ suit?: string, demand?: string, swap?: string }} Ending An empty demand is none. */
/** @typedef {{ part: keyof Ending, choices: string[] }} Question */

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
 * What may be played: in turn, or else by cutting in.
 * @param {Game} game
 */
export const optionsOf = (game) => game.options ?? game.offer?.cut_in ?? null;

/**
 * The cards that may start a play.
 * @param {Game} game
 */
export const firstCards = (game) => (game.offer?.cut_in ? [game.top] : game.playable);

/**
 * The cards that may be added to a selection, if another of them is held.
 * @param {Game} game
 * @param {Held[]} selection
 */
export function followers(game, selection) {
  const { next = {}, not_last = [] } = optionsOf(game) ?? {};
  const isLast = selection.length + 1 === game.hand.length;
  const left = asHeld(game.hand).filter((held) => !selection.includes(held));
  return (next[cardOf(selection.at(-1) ?? "")] ?? []).filter(
    (card) => left.map(cardOf).includes(card) && !(isLast && not_last.includes(card)),
  );
}

/**
 * The selection after a tap on a card, and whether the card is refused, with the reason if known.
 * Putting a card back keeps as much of the rest as is still a play.
 * @param {Game} game
 * @param {Held[]} selection
 * @param {Held} held
 * @returns {{ selection: Held[], isRefused?: boolean, reason?: string }}
 */
export function choose(game, selection, held) {
  const card = cardOf(held);
  if (selection.includes(held)) {
    const rest = selection.filter((other) => other !== held);
    return { selection: stillLegal(game, rest) };
  }
  if (followers(game, selection).includes(card)) return { selection: [...selection, held] };
  if (firstCards(game).includes(card)) return { selection: [held] };
  const play = optionsOf(game)?.plays[selection.map(cardOf).sort().join(" ")];
  return { selection, isRefused: true, reason: play?.refused[card] };
}

/**
 * The longest start of a selection that can be played.
 * @param {Game} game
 * @param {Held[]} selection
 */
export function stillLegal(game, selection) {
  const hand = asHeld(game.hand);
  const wrong = selection.findIndex((held, at) => {
    const allowed = at ? followers(game, selection.slice(0, at)) : firstCards(game);
    return !hand.includes(held) || !allowed.includes(cardOf(held));
  });
  return wrong < 0 ? selection : selection.slice(0, wrong);
}

/**
 * What is still to be chosen with these cards, with the choices. Undefined if nothing is.
 * @param {Game} game
 * @param {Held[]} selection
 * @param {Ending} ending
 * @returns {Question | undefined}
 */
export function nextQuestion(game, selection, ending) {
  const { names_suit = [], demands = {}, swaps = {} } = optionsOf(game) ?? {};
  const last = cardOf(selection.at(-1) ?? "");
  const leavesCards = selection.length < game.hand.length;
  /** @type {Question[]} */
  const questions = [
    { part: "suit", choices: names_suit.includes(last) ? SUITS : [] },
    { part: "demand", choices: leavesCards ? (demands[last] ?? []) : [] },
    { part: "swap", choices: leavesCards ? (swaps[last] ?? []).map(String) : [] },
  ];
  return questions.find(({ part, choices }) => choices.length && !(part in ending));
}
