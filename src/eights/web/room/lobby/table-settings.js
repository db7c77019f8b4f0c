// How the table is run. The host changes it; everyone else reads it.

import { h } from "../../lib/dom.js";
import { invalidate, redraw } from "../../lib/live.js";
import { tr, trn } from "../../lib/text.js";
import { field, segmented, select, toggle } from "../../ui/controls.js";
import { reportError } from "../../ui/notices.js";

/** @import { Session } from "../session.js" */

const TIMERS = [0, 15, 30, 60, 120];

/** @returns {Record<string, string>} */
const speeds = () => ({
  slow: tr("Slow"),
  normal: tr("Normal"),
  fast: tr("Fast"),
  instant: tr("Instant"),
});

export class TableSettings {
  element = h("div", { class: "stack" });
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  show() {
    const { state, isRatedGame } = this.#session;
    const isHost = this.#session.isHost && !isRatedGame;
    const { settings, hints } = state.table;
    redraw(this.element, [settings, hints, isHost], () =>
      isHost ? this.#form() : this.#summary(),
    );
  }

  #form() {
    const { settings, hints, grace_seconds } = this.#session.state.table;
    const timers = [...new Set([...TIMERS, settings.turn_seconds])];
    return [
      field(
        tr("Turn timer"),
        select(
          timers.map((seconds) => [String(seconds), timer(seconds)]),
          String(settings.turn_seconds),
          (seconds) => this.#change({ turn_seconds: Number(seconds) }),
        ),
        tr("When time runs out, a bot finishes that turn."),
      ),
      segmented(tr("Bot speed"), Object.entries(speeds()), settings.bot_speed, (bot_speed) =>
        this.#change({ bot_speed }),
      ),
      toggle(
        tr("Hints"),
        hints,
        (hints) => this.#change({ hints }),
        tr("Anyone may ask for the expert's move"),
      ),
      toggle(
        tr("Bots stand in"),
        settings.stand_ins,
        (stand_ins) => this.#change({ stand_ins }),
        trn(
          "For anyone who is away for {count} second, until they are back",
          "For anyone who is away for {count} seconds, until they are back",
          grace_seconds,
        ),
      ),
    ];
  }

  #summary() {
    const { settings, hints } = this.#session.state.table;
    const facts = [
      [tr("Turn timer"), timer(settings.turn_seconds)],
      [tr("Bot speed"), speeds()[settings.bot_speed]],
      [tr("Hints"), hints ? tr("Yes") : tr("No")],
      [tr("Bots stand in"), settings.stand_ins ? tr("Yes") : tr("No")],
    ];
    const rows = facts.map(([term, value]) => [h("dt", {}, term), h("dd", {}, value)]);
    return h("dl", { class: "facts" }, rows);
  }

  /** @param {object} settings */
  #change(settings) {
    this.#session.act("settings", { settings }).catch((error) => {
      reportError(error);
      invalidate(this.element);
      this.show();
    });
  }
}

/** @param {number} seconds */
const timer = (seconds) =>
  seconds ? trn("{count} second", "{count} seconds", seconds) : tr("No timer");
