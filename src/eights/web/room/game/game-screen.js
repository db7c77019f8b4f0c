// A game in progress: the card table, joined to the server, with the scores and the log around it.

import { h, set } from "../../lib/dom.js";
import { joined } from "../../lib/text.js";
import { CardTable } from "../../table/table.js";
import { iconButton } from "../../ui/controls.js";
import { announce, toast } from "../../ui/notices.js";
import { homeLink } from "../../ui/page.js";
import { Log } from "./log.js";
import { openMenu } from "../menu.js";
import { openReactions } from "./reactions.js";
import { Results } from "./results.js";
import { drawScoreSheet, openScores, scoreSheet } from "./score-sheet.js";
import { sound } from "./sounds.js";

/** @import { LogEntry } from "../../lib/protocol.js" */
/** @import { Session } from "../session.js" */

const URGENT_SECONDS = 8;

export class GameScreen {
  #title = h("h1", { class: "clipped" });
  #round = h("small", { class: "clipped" });
  #scores = scoreSheet();
  #log = new Log();
  #ticks = setInterval(() => this.#showClock(), 250);
  /** @type {number | null} The seat of this device's that was last seen to be on turn. */
  #ownTurn = null;
  #session;
  #table;
  #results;
  #react;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#results = new Results(session);
    this.#table = new CardTable({
      onMove: (move) => session.act("move", { move, version: session.state.version }),
      onHint: () => this.#hint(),
    });
    this.#react = iconButton("smile", "React", () => openReactions(session));
    this.element = h(
      "div",
      { class: "game" },
      h(
        "div",
        { class: "game-table felt" },
        h(
          "header",
          {},
          homeLink(),
          h("div", {}, this.#title, this.#round),
          this.#react,
          iconButton("scores", "Scores", () => openScores(session)),
          iconButton("menu", "Menu", () => openMenu(session)),
        ),
        this.#table.element,
      ),
      this.#results.element,
      h(
        "div",
        { class: "game-side" },
        h("h2", {}, "Scores"),
        this.#scores,
        h("h2", {}, "Log"),
        h("div", { role: "group", "aria-label": "Log", tabindex: 0 }, this.#log.element),
      ),
    );
  }

  /** @param {LogEntry[]} news */
  show(news) {
    const { state, ownSeats } = this.#session;
    const { name, settings } = state.rules;
    this.#title.textContent = name;
    const score =
      state.seat === null || ownSeats.length > 1 ? "" : ` · You: ${state.scores[state.seat]}`;
    this.#round.textContent = `Round ${state.round}${settings.rounds ? ` of ${settings.rounds}` : ""}${score}`;
    this.#react.hidden = !ownSeats.length;
    this.#log.show(state.log);
    drawScoreSheet(this.#scores, state);

    // The table and the results take turns, and whichever goes hands over the focus it had.
    const going = state.round_over ? this.#table : this.#results;
    const hadFocus = going.element.contains(document.activeElement);
    this.#table.element.inert = state.round_over;
    this.#table.show(state, news);
    this.#results.show();
    if (hadFocus) this.focus();
    this.#signal(news);
    this.#showClock();
  }

  focus() {
    (this.#session.state.round_over ? this.#results : this.#table).focus();
  }

  destroy() {
    clearInterval(this.#ticks);
    this.#table.destroy();
  }

  /** @param {LogEntry[]} news */
  #signal(news) {
    const { state, ownSeats, movedBy } = this.#session;
    const ownTurn = state.options ? state.turn : null;
    document.title = `${ownTurn === null ? "" : "● Your turn · "}${state.rules.name} · Eights`;
    if (movedBy === "timer" && this.#ownTurn !== null)
      toast("Time ran out, so a bot moved for you.");
    if (news.some(({ kind }) => kind === "played")) sound("card");
    if (ownTurn !== null && ownTurn !== this.#ownTurn) sound("turn");
    this.#ownTurn = ownTurn;
    if (!news.length || !state.reckoning) return;
    announce([...state.reckoning.map(({ spoken }) => spoken), state.verdict].join(" "));
    if (ownSeats.some((seat) => state.winners.includes(seat))) sound("win");
  }

  #showClock() {
    const seconds = this.#session.secondsLeft;
    const clock = set(this.#table.clock, {
      "data-urgent": seconds !== null && seconds <= URGENT_SECONDS,
    });
    const text = seconds === null ? "" : `${seconds}s`;
    if (text === clock.textContent) return;
    clock.textContent = text;
    if (seconds === URGENT_SECONDS && this.#ownTurn !== null) announce(`${seconds} seconds left.`);
  }

  async #hint() {
    const { move, advice, reason, version } = await this.#session.request("GET", "hint");
    if (version !== this.#session.state.version) return;
    this.#table.suggest(move, joined([advice, reason], " "));
  }
}
