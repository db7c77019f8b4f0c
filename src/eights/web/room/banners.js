// What needs attention above the table: a lost connection, a long wait, a request for a seat.

import { h } from "../lib/dom.js";
import { redraw } from "../lib/live.js";
import { scoreText } from "../lib/scores.js";
import { isolated, joined, shortName, tr } from "../lib/text.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { nameField, ownName } from "../ui/own-name.js";
import { Countdown } from "./countdown.js";
import { wayBack } from "./ways-out.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Session } from "./session.js" */

export class Banners {
  element = h("div", { class: "banners", "aria-live": "polite" });
  #countdown = new Countdown();

  /** @param {Session} session */
  show(session) {
    if (session.trouble || session.isWaitingForServer) {
      const text = session.trouble
        ? joined([session.trouble, tr("page.room.trying_again")], " ")
        : tr("page.room.waiting_for_server");
      redraw(this.element, text, () => banner("offline", text));
      return;
    }
    if (!session.state) return;
    const { table, wait } = session.state;
    const { requests, you, seats, stage } = table;
    const request = requests.find(({ member }) => session.isHost || member === you?.member);
    const names = seats.map(({ name, bot }) => [name, bot]);
    const isLobby = stage === "lobby";
    const awaited = session.canGoOn && (isLobby || wait?.kind === "turn") && wait?.seats;
    const holdsUpDeal = isLobby && session.isHost && session.secondsUntil(wait?.go_on_at) === 0;
    const away = seats.find(({ forfeits_at }) => forfeits_at);
    const hasStandIn = session.ownSeats.some((seat) => seats[seat].stand_in);
    const timer = this.#countdown.element;
    this.#countdown.show(session.secondsUntil(request?.deadline ?? away?.forfeits_at));
    const shown = [
      request,
      you,
      names,
      stage,
      awaited,
      hasStandIn,
      holdsUpDeal,
      away,
      table.void,
      table.settings.locked,
    ];
    redraw(this.element, shown, () => [
      table.void && you && voidBanner(session),
      away && banner("away", tr("page.room.away_and_loses", { name: away.name }), timer),
      holdsUpDeal && holdingUpBanner(session),
      you?.idle && idleBanner(session, hasStandIn),
      awaited && longWaitBanner(session, awaited),
      session.isHost && request && requestBanner(session, request, timer),
      !session.ownSeats.length && spectatorBanner(session, timer),
    ]);
  }
}

/**
 * @param {Session} session
 * @param {boolean} hasStandIn
 */
function idleBanner(session, hasStandIn) {
  return banner(
    "idle",
    hasStandIn ? tr("page.room.bot_playing_for_you") : tr("page.room.others_see_you_away"),
    button(tr("page.room.im_back"), () => session.act("back"), { kind: "primary" }),
  );
}

/**
 * @param {Session} session
 * @param {number[]} seats
 */
function longWaitBanner(session, seats) {
  const { table } = session.state;
  const names = seats.map((seat) => shortName(table.seats[seat].name));
  const goOn = table.stage === "lobby" ? tr("page.room.deal_anyway") : tr("page.room.let_bot_move");
  return banner(
    "long-wait",
    tr("page.room.still_waiting_for_names", { names }),
    button(goOn, () => session.goOn(), { kind: "primary" }),
  );
}

/** @param {Session} session */
function holdingUpBanner(session) {
  return banner(
    "long-wait",
    tr("page.room.others_may_deal"),
    button(tr("page.room.keep_waiting"), () => session.act("back")),
  );
}

/** @param {Session} session */
function voidBanner(session) {
  const findAnother = async () => {
    await session.leave();
    location.hash = "#/find";
  };
  return banner(
    "void",
    tr("page.room.game_is_void"),
    button(tr("page.room.find_another_game"), findAnother, { kind: "primary" }),
  );
}

/**
 * The host answers one request at a time.
 * @param {Session} session
 * @param {Session["state"]["table"]["requests"][number]} request
 * @param {Element} timer
 */
function requestBanner(session, { member, name, seat }, timer) {
  const { seats } = session.state.table;
  const [question, yes] =
    seat === null
      ? [tr("page.room.name_is_late", { name }), tr("page.room.start_again")]
      : [tr("page.room.name_asks_for_bot", { name, bot: seats[seat].name }), tr("page.room.allow")];
  return banner(
    "request",
    question,
    timer,
    button(tr("page.room.decline"), () => session.act("admit", { member, allow: false })),
    button(yes, () => session.act("admit", { member, allow: true }), {
      kind: "primary",
    }),
  );
}

/**
 * @param {Session} session
 * @param {Element} timer
 */
function spectatorBanner(session, timer) {
  const { you, seats, stage, tournament } = session.state.table;
  if (you)
    return banner(
      "waiting",
      tr("page.room.waiting_for_host_let"),
      timer,
      button(tr("page.common.cancel"), () => session.leave()),
    );
  if (stage === "lobby") return null;
  if (tournament) return banner("watching", tr("page.room.you_are_watching"), wayBack(tournament));
  const isOpen = !session.isRatedGame && !session.state.table.settings.locked;
  const hasRoom = seats.length < session.state.rules.most_players;
  return banner(
    "watching",
    tr("page.room.you_are_watching"),
    isOpen &&
      (hasRoom || seats.some(({ bot }) => bot)) &&
      button(tr("page.room.ask_to_join"), () => askForSeat(session), { kind: "primary" }),
  );
}

/** @param {Session} session */
export function askForSeat(session) {
  const { table, rules, counts, scores, active } = session.state;
  const standing = (/** @type {number} */ seat) =>
    active.includes(seat)
      ? [
          tr("page.common.count_cards", { count: counts[seat] }),
          scoreText(scores[seat], rules.scoring),
        ]
      : [tr("page.common.out_game")];
  const choices = table.seats.map(({ name, bot }, seat) => {
    const ask = async () => {
      await session.join({ name: ownName(seat), replace: seat });
      dialog.close();
    };
    const label = joined([isolated(name), ...(active ? standing(seat) : [])]);
    return bot && button(label, ask, { icon: "bot" });
  });
  const askLate = async () => {
    await session.join({ name: ownName(table.seats.length), late: true });
    dialog.close();
  };
  const dialog = openDialog(
    tr("page.room.ask_to_join"),
    nameField(),
    table.seats.length < rules.most_players &&
      button(tr("page.room.ask_to_start_again"), askLate, { kind: "primary" }),
    choices.some(Boolean) && h("p", { class: "muted" }, tr("page.room.choose_seat")),
    choices,
  );
}

/**
 * @param {string} kind
 * @param {string} text
 * @param {Child[]} controls
 */
function banner(kind, text, ...controls) {
  return h(
    "div",
    { class: `banner ${kind}` },
    h("p", {}, text),
    h("div", { class: "row" }, ...controls),
  );
}
