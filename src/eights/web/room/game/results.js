// The end of a round: the cards left and how the points add up, then the next round or a rematch.

import { cardChip } from "../../cards/card.js";
import { fill, h } from "../../lib/dom.js";
import { redraw } from "../../lib/live.js";
import { scoreText } from "../../lib/scores.js";
import { download, linkTo } from "../../lib/share.js";
import { joined, shortName, tr } from "../../lib/text.js";
import { avatar, playerName } from "../../ui/avatar.js";
import { button } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { icon } from "../../ui/icons.js";
import { linkBox } from "../../ui/link-box.js";
import { Countdown } from "../countdown.js";
import { fetchInvitation } from "../invite.js";
import { wayBack } from "../ways-out.js";
import { ratingChanges } from "./ratings.js";
import { satOut } from "./score-sheet.js";

/** @import { State } from "../../lib/protocol.js" */
/** @import { Session } from "../session.js" */

export class Results {
  #heading = h("div", { class: "results-head" });
  #standings = h("ol", {
    class: "standings plain-list",
    "aria-label": tr("page.game.standings"),
    tabindex: 0,
  });
  #status = h("small", { role: "status" });
  #countdown = new Countdown();
  #goOn = button(tr("page.game.go_on_without_waiting"), () => this.#session.goOn());
  #waiting = h("div", { class: "waiting" }, this.#status, this.#countdown.element, this.#goOn);
  #buttons = h("div", { class: "stack" });
  #ratings = h("ul", { class: "ratings plain-list", "aria-label": tr("page.game.new_ratings") });
  #mark = h("div", { class: "deal-check" });
  element = h(
    "section",
    { class: "results", "aria-label": tr("page.game.results"), hidden: true },
    h(
      "div",
      { class: "panel" },
      this.#heading,
      this.#standings,
      h("div", {}, this.#ratings, this.#mark),
      this.#waiting,
      this.#buttons,
    ),
  );
  #hasRatings = false;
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
    redraw(this.#heading, [state.version, state.players], () => heading(state));
    redraw(this.#standings, [state.version, state.players], () =>
      standings(state).map((seat) => line(state, seat)),
    );
    redraw(this.#mark, [state.table.game, state.round], () => {
      const place = h("div");
      this.#checkDeal(place);
      return place;
    });
    if (state.game_over && state.table.rated && !this.#hasRatings) this.#showRatings();
    redraw(this.#buttons, [state.version, ownSeats, isHost, isReady], () =>
      this.#nextSteps(isReady),
    );
  }

  /**
   * The checker is loaded only now. If it or the proof cannot be fetched, there is no mark.
   * @param {Element} place
   */
  async #checkDeal(place) {
    const { state } = this.#session;
    const checker = await import("../fair-deal/mark.js").catch(() => null);
    fill(place, await checker?.dealMark(this.#session, state));
  }

  async #showRatings() {
    this.#hasRatings = true;
    fill(this.#ratings, await ratingChanges(this.#session));
  }

  /** Say whom the next deal waits for, and for how long. */
  tick() {
    const session = this.#session;
    const text = waitingText(session);
    const { deadline, go_on_at } = session.state.wait ?? {};
    const time = deadline ?? (session.isAwaited ? null : go_on_at);
    redraw(this.#status, text, () => text);
    this.#countdown.show(text && !session.canGoOn ? session.secondsUntil(time) : null);
    this.#goOn.hidden = !(text && session.canGoOn);
  }

  /** On the list rather than a button, so that one Enter too many does not dismiss it. */
  focus() {
    this.#standings.focus({ preventScroll: true });
  }

  /** @param {boolean} isReady */
  #nextSteps(isReady) {
    const session = this.#session;
    const { game_over, table } = session.state;
    if (game_over && table.tournament) return [wayBack(table.tournament)];
    const ready = () => session.act("ready", { ready: !isReady });
    return [
      session.ownSeats.length > 0 &&
        h(
          "div",
          { class: "row even" },
          isReady
            ? button(tr("page.game.ready"), ready, { icon: "check", "aria-pressed": true })
            : button(game_over ? tr("page.game.rematch") : tr("page.game.next_round"), ready, {
                kind: "primary",
              }),
          session.isHost &&
            isReady &&
            button(tr("page.game.deal_now"), () => session.act(game_over ? "rematch" : "start")),
          session.isHost &&
            !isReady &&
            game_over &&
            button(tr("page.game.change_game"), () => session.act("lobby")),
        ),
      game_over && gameLinks(session),
    ];
  }
}

/** @param {Session} session */
function waitingText(session) {
  const { wait, table } = session.state;
  if (!wait || wait.kind === "turn" || !table.seats.some(({ bot, ready }) => ready && !bot))
    return "";
  if (session.isAwaited)
    return wait.deadline ? tr("page.game.others_waiting") : tr("page.game.others_waiting_for_you");
  const names = wait.seats.map((seat) => shortName(table.seats[seat].name));
  if (wait.deadline) return tr("page.game.waiting_for_names_cards", { names });
  return wait.go_on_at && session.ownSeats.length && !session.canGoOn
    ? tr("page.game.waiting_for_names_when", { names })
    : tr("page.game.waiting_for_names", { names });
}

/** @param {State} state */
function heading({ round, verdict, log, top, rules, results }) {
  // In a round for places, the news is who came first.
  const ending = log.findLast(
    ({ kind, count = 0 }) => (kind === "went_out" && count <= 1) || kind === "blocked",
  )?.text;
  const { finish_times } = rules.cards[top];
  const roundName = tr("page.common.round_round", { round });
  const isMultiplied = finish_times > 1 && results.at(-1)?.went_out !== null;
  const multiplier =
    isMultiplied &&
    h("small", {}, tr("page.game.last_card_multiplies_points", { times: finish_times }));
  return verdict
    ? [
        icon("crown"),
        h("h2", {}, verdict),
        h("small", {}, joined([roundName, ending], " · ")),
        multiplier,
      ]
    : [h("small", {}, roundName), h("h2", {}, ending), multiplier];
}

/**
 * The seats, winners first and then from the best total down.
 * @param {State} state
 */
function standings({ scores, winners, active, rules, levels }) {
  const sign = rules.lowest_wins ? 1 : -1;
  const tier = (/** @type {number} */ seat) =>
    winners.includes(seat) ? 0 : active.includes(seat) ? 1 : 2;
  return [...scores.keys()].sort(
    (a, b) => tier(a) - tier(b) || sign * (scores[a] - scores[b]) || levels[a] - levels[b] || 0,
  );
}

/**
 * @param {State} state
 * @param {number} seat
 */
function line({ results, players, rules, table, winners, levels, partners }, seat) {
  const result = results[results.length - 1];
  const hand = result.hands[seat];
  const sum = hand.map((card) => rules.cards[card].points).join(" + ");
  const isOut = satOut(result, seat);
  const countsWins = rules.scoring === "wins";
  const [added, total] = [result.points[seat], result.totals[seat]];
  const isScored = result.blocked !== "forfeit";
  const [sitter, partner, place] = [
    table.seats[seat],
    partners[seat],
    result.out.indexOf(seat) + 1,
  ];
  const placed =
    rules.scoring === "places" ? tr("page.table.place", { place }) : tr("page.game.went_out");
  return h(
    "li",
    { "data-winner": winners.includes(seat) },
    avatar(seat, players[seat], Boolean(sitter.bot) && sitter.name === players[seat]),
    h(
      "div",
      {},
      h("b", {}, playerName(players[seat])),
      h(
        "span",
        { class: "leftovers" },
        hand.map((card) => cardChip(card, rules)),
      ),
      hand.length > 0 &&
        isScored &&
        rules.counts_points &&
        h(
          "small",
          {},
          hand.length > 1
            ? `${sum} = ${result.held[seat]}`
            : scoreText(result.held[seat], rules.scoring),
        ),
      levels.length > 0 &&
        !place &&
        h("small", {}, tr("page.common.level_level", { level: levels[seat] })),
      place > 0 && h("small", {}, placed),
      partner !== null &&
        h("small", {}, tr("page.table.partner_of", { name: shortName(players[partner]) })),
      (isOut || result.eliminated.includes(seat)) &&
        h("small", { class: "error-text" }, tr("page.common.out_game")),
    ),
    h("span", { class: "added" }, isScored && (countsWins ? added > 0 : !isOut) && `+${added}`),
    h(
      "span",
      { class: "total" },
      h("b", {}, total),
      h(
        "small",
        {},
        countsWins ? tr("page.game.wins_lower", { count: total }) : tr("page.game.total"),
      ),
    ),
  );
}

/** @param {Session} session */
function gameLinks(session) {
  const { game } = session.state.table;
  const route = `#/review/table/${session.id}?game=${game}`;
  const own = session.ownSeats.length === 1 ? `&seat=${session.ownSeats[0]}` : "";
  const share = async () => {
    const { link } = await fetchInvitation(session);
    openDialog(
      tr("page.common.share_this_game"),
      h("p", {}, tr("page.game.anyone_with_link_can")),
      linkBox(tr("page.game.link_game"), linkTo(route, link)),
    );
  };
  const save = async () => {
    const record = await session.request("GET", `record?game=${game}`);
    download("eights-game.json", JSON.stringify(record), "application/json");
  };
  return h(
    "div",
    { class: "game-links" },
    h("a", { class: "button quiet", href: route + own }, icon("eye"), tr("page.common.review")),
    button(tr("page.common.share"), share, { kind: "quiet", icon: "share" }),
    button(tr("page.common.download"), save, { kind: "quiet", icon: "download" }),
  );
}
