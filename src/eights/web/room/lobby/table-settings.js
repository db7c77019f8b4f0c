// How the table is run. The host changes it; everyone else reads it.

import { h } from "../../lib/dom.js";
import { invalidate, redraw } from "../../lib/live.js";
import { tr } from "../../lib/text.js";
import { field, segmented, select, toggle } from "../../ui/controls.js";
import { reportError } from "../../ui/notices.js";

/** @import { Session } from "../session.js" */

const TIMERS = [0, 15, 30, 60, 120];

/** @returns {Record<string, string>} */
const speeds = () => ({
  slow: tr("page.lobby.slow"),
  normal: tr("page.lobby.normal"),
  fast: tr("page.lobby.fast"),
  instant: tr("page.lobby.instant"),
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
        tr("page.lobby.turn_timer"),
        select(
          timers.map((seconds) => [String(seconds), timer(seconds)]),
          String(settings.turn_seconds),
          (seconds) => this.#change({ turn_seconds: Number(seconds) }),
        ),
        tr("page.lobby.when_time_runs_out"),
      ),
      segmented(
        tr("page.lobby.bot_speed"),
        Object.entries(speeds()),
        settings.bot_speed,
        (bot_speed) => this.#change({ bot_speed }),
      ),
      toggle(
        tr("page.lobby.hints"),
        hints,
        (hints) => this.#change({ hints }),
        tr("page.lobby.anyone_may_ask"),
      ),
      toggle(
        tr("page.lobby.bots_stand_in"),
        settings.stand_ins,
        (stand_ins) => this.#change({ stand_ins }),
        tr("page.lobby.for_anyone_who_away", { count: grace_seconds }),
      ),
      toggle(
        tr("page.lobby.locked"),
        settings.locked,
        (locked) => this.#change({ locked }),
        tr("page.lobby.nobody_new"),
      ),
    ];
  }

  #summary() {
    const { settings, hints } = this.#session.state.table;
    const facts = [
      [tr("page.lobby.turn_timer"), timer(settings.turn_seconds)],
      [tr("page.lobby.bot_speed"), speeds()[settings.bot_speed]],
      [tr("page.lobby.hints"), hints ? tr("page.lobby.yes") : tr("page.lobby.no")],
      [
        tr("page.lobby.bots_stand_in"),
        settings.stand_ins ? tr("page.lobby.yes") : tr("page.lobby.no"),
      ],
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
  seconds ? tr("page.lobby.count_seconds", { count: seconds }) : tr("page.lobby.no_timer");
