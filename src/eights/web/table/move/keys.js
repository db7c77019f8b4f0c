// Keys that work anywhere at the table. Tab, Enter and Space need no code: everything is a button.

import { SUITS } from "../../cards/notation.js";

/** @import { Hand } from "../hand/hand.js" */
/** @import { Turn } from "./turn.js" */

export const KEY_HELP = [
  ["← →", "Move along your hand"],
  ["↑ ↓", "Move to a playable card"],
  ["Enter or Space", "Choose a card; again to play it"],
  ["Esc", "Put the cards back"],
  ["C D H S", "Name a suit"],
  ["D", "Draw"],
  ["U", "Draw until you can play"],
  ["P", "Pass"],
  ["L", "Call “last turn” with your play"],
  ["H", "Hint"],
];

/**
 * @param {KeyboardEvent} event
 * @param {{ turn: Turn, hand: Hand, hint: HTMLElement }} table
 */
export function handleKey(event, { turn, hand, hint }) {
  const isElsewhere =
    event.target instanceof Element && event.target.closest("dialog, input, select, textarea");
  if (isElsewhere || event.ctrlKey || event.metaKey || event.altKey || turn.game.round_over) return;
  const key = event.key.toUpperCase();
  /** @type {Record<string, () => void>} */
  const keys = turn.namingSuit
    ? Object.fromEntries(SUITS.map((suit) => [suit, () => turn.play(suit)]))
    : {
        ARROWLEFT: () => hand.step(-1),
        ARROWRIGHT: () => hand.step(1),
        ARROWUP: () => hand.step(-1, true),
        ARROWDOWN: () => hand.step(1, true),
        D: () => turn.draw(),
        U: () => turn.drawUntilPlayable(),
        P: () => turn.pass(),
        H: () => hint.hidden || hint.click(),
      };
  keys.ESCAPE = () => turn.cancel();
  keys.L = () => turn.toggleCall();
  if (!(key in keys) || (event.repeat && !key.startsWith("ARROW"))) return;
  event.preventDefault();
  keys[key]();
}
