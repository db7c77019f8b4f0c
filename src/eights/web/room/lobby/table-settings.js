// How the table is run. The host changes it; everyone else reads it.

import { h } from "../../lib/dom.js";
import { invalidate, redraw } from "../../lib/live.js";
import { capitalised } from "../../lib/text.js";
import { field, segmented, select, toggle } from "../../ui/controls.js";
import { reportError } from "../../ui/notices.js";

/** @import { Session } from "../session.js" */

const TIMERS = [0, 15, 30, 60, 120];
const SPEEDS = ["slow", "normal", "fast", "instant"];

export class TableSettings {
  element = h("div", { class: "stack" });
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  show() {
    const { isHost, state } = this.#session;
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
        "Turn timer",
        select(
          timers.map((seconds) => [String(seconds), timer(seconds)]),
          String(settings.turn_seconds),
          (seconds) => this.#change({ turn_seconds: Number(seconds) }),
        ),
        "When time runs out, a bot finishes that turn.",
      ),
      segmented(
        "Bot speed",
        SPEEDS.map((speed) => [speed, capitalised(speed)]),
        settings.bot_speed,
        (bot_speed) => this.#change({ bot_speed }),
      ),
      toggle(
        "Hints",
        hints,
        (hints) => this.#change({ hints }),
        "Anyone may ask for the expert's move",
      ),
      toggle(
        "Bots stand in",
        settings.stand_ins,
        (stand_ins) => this.#change({ stand_ins }),
        `For anyone who is away for ${grace_seconds} seconds, until they are back`,
      ),
    ];
  }

  #summary() {
    const { settings, hints } = this.#session.state.table;
    const facts = {
      "Turn timer": timer(settings.turn_seconds),
      "Bot speed": capitalised(settings.bot_speed),
      Hints: hints ? "On" : "Off",
      "Bots stand in": settings.stand_ins ? "Yes" : "No",
    };
    const rows = Object.entries(facts).map(([term, value]) => [
      h("dt", {}, term),
      h("dd", {}, value),
    ]);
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
const timer = (seconds) => (seconds ? `${seconds} seconds` : "None");
