// Keys that work anywhere at the table. Tab, Enter and Space need no code: everything is a button.
// A letter presses its button, so it is guarded against a second press as a tap is.

import { tr } from "../../lib/text.js";

/** @import { Hand } from "../hand/hand.js" */
/** @import { Actions } from "./actions.js" */
/** @import { QuickMoves } from "./quick-moves.js" */
/** @import { Turn } from "./turn.js" */

export const keyHelp = () => [
  ["← →", tr("page.table.move_along_your_hand")],
  ["↑ ↓", tr("page.table.move_playable_card")],
  [tr("page.table.enter_or_space"), tr("page.table.choose_card_again_play")],
  [tr("page.table.esc"), tr("page.table.put_cards_back")],
  ["C D H S, 1–4", tr("page.table.name_a_suit")],
  ["D", tr("page.table.draw")],
  ["U", tr("page.table.draw_until_you_can")],
  ["P", tr("page.table.pass_or_miss")],
  ["L", tr("page.table.make_call")],
  ["C", tr("page.table.catch")],
  ["X", tr("page.table.cut_in")],
  ["B", tr("page.table.challenge")],
  ["H", tr("page.table.hint")],
];

/**
 * @param {KeyboardEvent} event
 * @param {{ turn: Turn, hand: Hand, actions: Actions, quick: QuickMoves, hint: HTMLElement, picker: Element }} table
 */
export function handleKey(event, { turn, hand, actions, quick, hint, picker }) {
  const isElsewhere =
    event.target instanceof Element && event.target.closest("dialog, input, select, textarea");
  if (isElsewhere || event.ctrlKey || event.metaKey || event.altKey || turn.game.round_over) return;
  const key = event.key.toUpperCase();
  const press = (/** @type {HTMLElement} */ button) => () => button.hidden || button.click();
  const suits = [...picker.querySelectorAll("button")].filter(({ dataset }) => dataset.suit);
  /** @type {Record<string, () => void>} */
  const keys = turn.question
    ? Object.fromEntries(
        suits.flatMap((button, at) => [button.dataset.suit, at + 1].map((k) => [k, press(button)])),
      )
    : {
        ARROWLEFT: () => hand.step(-1),
        ARROWRIGHT: () => hand.step(1),
        ARROWUP: () => hand.step(-1, true),
        ARROWDOWN: () => hand.step(1, true),
        D: press(actions.draw),
        U: () => turn.drawUntilPlayable(),
        P: press(actions.pass),
        H: press(hint),
        C: press(quick.buttons.catch),
        X: press(quick.buttons.cut_in),
        B: press(quick.buttons.challenge),
      };
  keys.ESCAPE = () => turn.cancel();
  keys.L = press(actions.call);
  if (!(key in keys) || (event.repeat && !key.startsWith("ARROW"))) return;
  event.preventDefault();
  keys[key]();
}
