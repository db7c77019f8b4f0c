// The buttons under the hand. One that cannot be used stays in place, and says why when tapped.

import { h, set } from "../../lib/dom.js";
import { button } from "../../ui/controls.js";

/** @import { Turn } from "./turn.js" */

export class Actions {
  /** @param {() => Turn} turn */
  constructor(turn) {
    this.draw = button("Draw", () => turn().draw(), { "aria-keyshortcuts": "D" });
    this.pass = button("Pass", () => turn().pass(), { "aria-keyshortcuts": "P" });
    this.call = button("Last turn", () => turn().toggleCall(), {
      kind: "call",
      "aria-keyshortcuts": "L",
    });
    this.play = button(
      "Play",
      () => (turn().mustDraw ? turn().drawUntilPlayable() : turn().play()),
      {
        kind: "primary",
      },
    );
    this.element = h("div", { class: "actions", role: "group", "aria-label": "Your move" }, [
      this.draw,
      this.pass,
      this.call,
      this.play,
    ]);
  }

  /** @param {Turn} turn */
  show({ game, selection, calls, mustDraw, justDrew }) {
    const owed = game.options && game.debt;
    this.draw.textContent = owed ? `Draw ${owed}` : "Draw";
    set(this.draw, { "aria-disabled": !game.can_draw || justDrew });
    set(this.pass, { "aria-disabled": !game.can_pass });
    set(this.call, { hidden: !game.rules.settings.call_at, "aria-pressed": calls });
    const play = selection.length > 1 ? `Play ${selection.length}` : "Play";
    this.play.textContent = mustDraw ? "Draw until I can play" : play;
    set(this.play, {
      "aria-disabled": mustDraw ? justDrew : !selection.length,
      "data-long": mustDraw,
    });
  }
}
