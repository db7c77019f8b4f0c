// The buttons under the hand. One that cannot be used stays in place, and says why when tapped.

import { h, set } from "../../lib/dom.js";
import { capitalised, tr } from "../../lib/text.js";
import { button } from "../../ui/controls.js";

/** @import { Turn } from "./turn.js" */

export class Actions {
  /** @param {() => Turn} turn */
  constructor(turn) {
    const playOrDraw = () => (turn().canDrawOn ? turn().drawUntilPlayable() : turn().play());
    this.draw = button("", () => turn().draw(), { "aria-keyshortcuts": "D" });
    this.pass = button("", () => turn().pass(), { "aria-keyshortcuts": "P" });
    this.call = button("", () => turn().toggleCall(), { kind: "call", "aria-keyshortcuts": "L" });
    this.play = button("", playOrDraw, { kind: "primary" });
    this.element = h(
      "div",
      { class: "actions", role: "group", "aria-label": tr("page.table.your_move") },
      [this.draw, this.pass, this.call, this.play],
    );
  }

  /** @param {Turn} turn */
  show({ game, selection, calls, callWord, canDrawOn, justDrew }) {
    const { options, rules } = game;
    const play =
      selection.length > 1
        ? tr("page.table.play_count", { count: selection.length })
        : tr("page.common.play");
    label(
      this.draw,
      options && game.debt
        ? tr("page.table.draw_count", { count: game.debt })
        : tr("page.table.draw"),
    );
    label(
      this.pass,
      options && game.halted ? tr("page.table.miss_my_turn") : tr("page.table.pass"),
    );
    label(this.call, capitalised(callWord));
    label(this.play, canDrawOn ? tr("page.table.draw_until_i_can") : play);
    set(this.draw, { "aria-disabled": !game.can_draw || justDrew });
    set(this.pass, { "aria-disabled": !game.can_pass });
    set(this.call, { hidden: !rules.settings.call_at && !rules.settings.out_word, "aria-pressed": calls, "data-urgent": Boolean(game.offer?.call) });
    set(this.play, { "aria-disabled": canDrawOn ? justDrew : !selection.length });
  }
}

/**
 * @param {HTMLElement} element
 * @param {string} text
 */
function label(element, text) {
  set(element, { "data-long": text.length > 10 }).textContent = text;
}
