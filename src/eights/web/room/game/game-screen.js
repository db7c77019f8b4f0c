// A game in progress: the card table, joined to the server, with the scores and the log around it.

import { h } from "../../lib/dom.js";
import { scoreText } from "../../lib/scores.js";
import { joined, tr } from "../../lib/text.js";
import { CardTable } from "../../table/table.js";
import { iconButton } from "../../ui/controls.js";
import { announce, toast } from "../../ui/notices.js";
import { notifyOfTurn, withdrawNotification } from "../../ui/turn-notification.js";
import { Countdown, URGENT_SECONDS } from "../countdown.js";
import { openMenu } from "../menu.js";
import { guardedHomeLink } from "../ways-out.js";
import { Log } from "./log.js";
import { openReactions } from "./reactions.js";
import { Results } from "./results.js";
import { drawScoreSheet, openScores, scoreSheet } from "./score-sheet.js";
import { sound } from "./sounds.js";
import { keepScreenAwake } from "./wake-lock.js";

/** @import { LogEntry, State } from "../../lib/protocol.js" */
/** @import { Session } from "../session.js" */

// Without a turn timer, someone who is at the table is not hurried until the end of their time.
const LAST_SECONDS = 30;

/**
 * A change of language builds the screen anew, and the new one carries on with these.
 * @type {{ position: string, choices: CardTable["choices"] } | null}
 */
let handedOver = null;

export class GameScreen {
  #title = h("h1", { class: "clipped" });
  #round = h("small");
  #scores = scoreSheet();
  #log = new Log();
  #countdown = new Countdown();
  /** @type {AbortController | null} Set while the screen is kept awake. */
  #awake = null;
  /** @type {number | null} The seat of this device's that was last seen to be on turn. */
  #ownTurn = null;
  #position = "";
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
      onCheck: (move) => session.act("check", { move, version: session.state.version }),
      onHint: () => this.#hint(),
      clock: this.#countdown.element,
    });
    this.#react = iconButton("smile", tr("page.game.react"), () => openReactions(session));
    this.element = h(
      "div",
      { class: "game" },
      h(
        "div",
        { class: "game-table felt" },
        h(
          "header",
          {},
          guardedHomeLink(session),
          h("div", {}, this.#title, this.#round),
          this.#react,
          iconButton("scores", tr("page.game.scores"), () => openScores(session)),
          iconButton("menu", tr("page.common.menu"), () => openMenu(session)),
        ),
        this.#table.element,
      ),
      this.#results.element,
      h(
        "div",
        { class: "game-side" },
        h("h2", {}, tr("page.game.scores")),
        this.#scores,
        h("h2", {}, tr("page.common.log")),
        h(
          "div",
          { role: "group", "aria-label": tr("page.common.log"), tabindex: 0 },
          this.#log.element,
        ),
      ),
    );
  }

  /** @param {LogEntry[]} news */
  show(news) {
    const { state, ownSeats } = this.#session;
    this.#title.textContent = joined(
      [state.rules.name, state.table.rated && tr("page.common.rated")],
      " · ",
    );
    this.#round.textContent = progress(state, ownSeats.length === 1 ? ownSeats[0] : null);
    this.#react.hidden = !ownSeats.length;
    this.#log.show(state.log);
    drawScoreSheet(this.#scores, state);

    // The table and the results take turns, and whichever goes hands over the focus it had.
    const going = state.round_over ? this.#table : this.#results;
    const hadFocus = going.element.contains(document.activeElement);
    this.#table.element.inert = state.round_over;
    this.#table.show(state, news);
    this.#position = `${state.table.id} ${state.version}`;
    if (handedOver?.choices && handedOver.position === this.#position)
      this.#table.restore(handedOver.choices);
    handedOver = null;
    this.#results.show();
    if (hadFocus) this.focus();
    this.#signal(news);
    this.#stayAwake(!state.game_over);
    this.tick();
  }

  focus() {
    (this.#session.state.round_over ? this.#results : this.#table).focus();
  }

  destroy() {
    if (this.#session.isAtItsAddress)
      handedOver = { position: this.#position, choices: this.#table.choices };
    this.#stayAwake(false);
    this.#table.destroy();
  }

  /** @param {boolean} wanted */
  #stayAwake(wanted) {
    if (wanted === Boolean(this.#awake)) return;
    this.#awake?.abort();
    this.#awake = wanted ? new AbortController() : null;
    if (this.#awake) keepScreenAwake(this.#awake.signal);
  }

  /** @param {LogEntry[]} news */
  #signal(news) {
    const { state, ownSeats, movedBy } = this.#session;
    const ownTurn = state.options ? state.turn : null;
    document.title = joined(
      [
        ownTurn !== null && joined(["●", tr("page.common.your_turn")], " "),
        state.rules.name,
        "Eights",
      ],
      " · ",
    );
    if (movedBy && this.#ownTurn !== null) tellOfBotMove(state, movedBy);
    if (news.some(({ kind }) => kind === "played")) sound("card");
    if (ownTurn !== null && ownTurn !== this.#ownTurn) {
      sound("turn");
      notifyOfTurn(state.rules.name);
    } else if (ownTurn !== this.#ownTurn) withdrawNotification();
    this.#ownTurn = ownTurn;
    if (!news.length || !state.reckoning) return;
    announce([...state.reckoning.map(({ spoken }) => spoken), state.verdict].join(" "));
    const earned = ownSeats.filter((seat) => !state.table.seats[seat].inherited);
    if (earned.some((seat) => state.winners.includes(seat))) sound("win");
  }

  /** Bring the countdowns up to date. */
  tick() {
    const seconds = this.#secondsOfTurn();
    const isNew = this.#countdown.show(seconds);
    if (isNew && seconds === URGENT_SECONDS && this.#ownTurn !== null)
      announce(tr("page.game.count_seconds_left", { count: seconds }));
    this.#results.tick();
  }

  #secondsOfTurn() {
    const { wait, table } = this.#session.state;
    if (wait?.kind !== "turn") return null;
    const isAway = wait.seats.some((seat) => table.seats[seat].presence !== "present");
    if (!wait.deadline) return (isAway && this.#session.secondsUntil(wait.go_on_at)) || null;
    const seconds = this.#session.secondsUntil(wait.deadline) ?? 0;
    return table.settings.turn_seconds || isAway || seconds <= LAST_SECONDS ? seconds : null;
  }

  async #hint() {
    const { move, advice, reason, hurried, version } = await this.#session.request("GET", "hint");
    if (version !== this.#session.state.version) return;
    this.#table.suggest(
      move,
      joined([advice, reason, hurried && tr("page.game.first_impression_there_no")], " "),
    );
  }
}

/**
 * @param {State} state
 * @param {string} why
 */
function tellOfBotMove({ table: { you } }, why) {
  if (you?.timeouts_left === 0) toast(tr("page.game.time_ran_out_last"), "error");
  else if (you?.idle) return;
  else if (why === "timer") toast(tr("page.game.time_ran_out_bot"));
  else toast(tr("page.game.others_were_waiting_bot"));
}

/**
 * @param {State} state
 * @param {number | null} seat
 */
function progress({ round, rules, scores, levels }, seat) {
  const { rounds } = rules.settings;
  const own =
    seat !== null &&
    (levels.length
      ? tr("page.common.level_level", { level: levels[seat] })
      : tr("page.game.you_score", { score: scoreText(scores[seat], rules.scoring) }));
  return joined(
    [
      rounds
        ? tr("page.game.round_round_rounds", { round, rounds })
        : tr("page.common.round_round", { round }),
      own,
    ],
    " · ",
  );
}
