// The end of a round: the cards left and how the points add up, then the next round or a rematch.

import { cardChip } from "../../cards/card.js";
import { h } from "../../lib/dom.js";
import { redraw } from "../../lib/live.js";
import { download, linkTo } from "../../lib/share.js";
import { counted, isolated, listed } from "../../lib/text.js";
import { avatar } from "../../ui/avatar.js";
import { button } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { icon } from "../../ui/icons.js";
import { linkBox } from "../../ui/link-box.js";
import { fetchInvitation } from "../invite.js";
import { satOut } from "./score-sheet.js";

/** @import { State } from "../../lib/protocol.js" */
/** @import { Session } from "../session.js" */

export class Results {
  #heading = h("div", { class: "results-head" });
  #reckoning = h("ol", { class: "reckoning plain-list", "aria-label": "Reckoning", tabindex: 0 });
  #waiting = h("small", { role: "status" });
  #buttons = h("div", { class: "stack" });
  element = h(
    "section",
    { class: "results", "aria-label": "Results", hidden: true },
    h("div", { class: "panel" }, this.#heading, this.#reckoning, this.#waiting, this.#buttons),
  );
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  show() {
    const { state, ownSeats, isHost } = this.#session;
    this.element.hidden = !state.round_over;
    if (!state.round_over) return;
    const { seats } = state.table;
    const isReady = ownSeats.every((seat) => seats[seat].ready);
    const awaited = seats.filter(({ presence, ready }) => presence === "present" && !ready);
    const someoneIsReady = seats.some(({ presence, ready }) => presence && ready);
    redraw(this.#heading, [state.version, state.players], () => heading(state));
    redraw(this.#reckoning, [state.version, state.players], () =>
      standings(state).map((seat) => line(state, seat)),
    );
    redraw(this.#buttons, [state.version, ownSeats, isHost, isReady], () =>
      this.#nextSteps(isReady),
    );
    const waiting =
      someoneIsReady && awaited.length
        ? `Waiting for ${listed(awaited.map(({ name }) => name))}`
        : "";
    redraw(this.#waiting, waiting, () => waiting);
  }

  /** On the list rather than a button, so that one Enter too many does not dismiss it. */
  focus() {
    this.#reckoning.focus({ preventScroll: true });
  }

  /** @param {boolean} isReady */
  #nextSteps(isReady) {
    const session = this.#session;
    const { game_over } = session.state;
    const ready = () => session.act("ready", { ready: !isReady });
    return [
      session.ownSeats.length > 0 &&
        h(
          "div",
          { class: "row even" },
          isReady
            ? button("Ready", ready, { icon: "check", "aria-pressed": true })
            : button(game_over ? "Rematch" : "Next round", ready, { kind: "primary" }),
          session.isHost &&
            isReady &&
            button("Deal now", () => session.act(game_over ? "rematch" : "start")),
          session.isHost &&
            !isReady &&
            game_over &&
            button("Change game", () => session.act("lobby")),
        ),
      game_over && keepsakes(session),
    ];
  }
}

/** @param {State} state */
function heading({ round, verdict, log }) {
  const ending = log.findLast(({ kind }) => kind === "went_out" || kind === "blocked")?.text;
  return verdict
    ? [icon("crown"), h("h2", {}, verdict), h("small", {}, `Round ${round}: ${ending}`)]
    : [h("small", {}, `Round ${round}`), h("h2", {}, ending)];
}

/**
 * The seats, winners first and then from the best total down.
 * @param {State} state
 */
function standings({ scores, winners, active, rules }) {
  const sign = rules.settings.scoring === "penalty" ? 1 : -1;
  const tier = (/** @type {number} */ seat) =>
    winners.includes(seat) ? 0 : active.includes(seat) ? 1 : 2;
  return [...scores.keys()].sort((a, b) => tier(a) - tier(b) || sign * (scores[a] - scores[b]));
}

/**
 * @param {State} state
 * @param {number} seat
 */
function line({ results, players, rules, table, winners }, seat) {
  const result = results[results.length - 1];
  const hand = result.hands[seat];
  const sum = hand.map((card) => rules.cards[card].points).join(" + ");
  const isOut = satOut(result, seat);
  return h(
    "li",
    { "data-winner": winners.includes(seat) },
    avatar(seat, players[seat], Boolean(table.seats[seat].bot)),
    h(
      "div",
      {},
      h("b", { class: "clipped" }, isolated(players[seat])),
      h("span", { class: "leftovers" }, hand.map(cardChip)),
      hand.length > 0 &&
        h(
          "small",
          {},
          hand.length > 1 ? `${sum} = ${result.held[seat]}` : counted(result.held[seat], "point"),
        ),
      result.went_out === seat && h("small", {}, "Went out"),
      (isOut || result.eliminated.includes(seat)) &&
        h("small", { class: "error-text" }, "Out of the game"),
    ),
    h("span", { class: "added" }, !isOut && `+${result.points[seat]}`),
    h("span", { class: "total" }, h("b", {}, result.totals[seat]), h("small", {}, "total")),
  );
}

/** @param {Session} session */
function keepsakes(session) {
  const { game } = session.state.table;
  const route = `#/review/table/${session.id}?game=${game}`;
  const share = async () => {
    const { link } = await fetchInvitation(session);
    openDialog(
      "Share this game",
      h("p", {}, "Anyone with the link can replay it."),
      linkBox("Link to this game", linkTo(route, link)),
    );
  };
  const save = async () => {
    const record = await session.request("GET", `record?game=${game}`);
    download("eights-game.json", JSON.stringify(record), "application/json");
  };
  return h(
    "div",
    { class: "keepsakes" },
    h("a", { class: "button quiet", href: route }, icon("eye"), "Review"),
    button("Share", share, { kind: "quiet", icon: "share" }),
    button("Download", save, { kind: "quiet", icon: "download" }),
  );
}
