// Before the deal: invite people, seat bots and choose the game.

import { h } from "../../lib/dom.js";
import { invalidate, redraw } from "../../lib/live.js";
import { counted, isolated } from "../../lib/text.js";
import { commonChoices } from "../../setup/common-choices.js";
import { offeredGames } from "../../setup/games.js";
import { lastSetup } from "../../setup/last-setup.js";
import { button, field, form, iconButton, select } from "../../ui/controls.js";
import { howToPlay } from "../../ui/how-to-play.js";
import { reportError } from "../../ui/notices.js";
import { defaultName, nameField, ownName } from "../../ui/own-name.js";
import { page, panel } from "../../ui/page.js";
import { askForSeat } from "../banners.js";
import { invitation } from "../invite.js";
import { openMenu } from "../menu.js";
import { SeatList } from "./seat-list.js";
import { TableSettings } from "./table-settings.js";

/** @import { Session } from "../session.js" */

export class Lobby {
  #join = h("div", { class: "join" });
  #more = h("div", { class: "row even" });
  #game = h("div", { class: "stack" });
  #rules = h("div");
  #footer = h("div", { class: "lobby-footer" });
  #session;
  #seats;
  #settings;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#seats = new SeatList(session);
    this.#settings = new TableSettings(session);
    this.element = page(
      { title: "Lobby", wide: true, actions: iconButton("menu", "Menu", () => openMenu(session)) },
      this.#join,
      h(
        "div",
        { class: "lobby" },
        h(
          "div",
          { class: "stack" },
          panel("Invite", invitation(session)),
          panel("Players", this.#seats.element, this.#more),
        ),
        h(
          "div",
          { class: "stack" },
          panel(
            "The game",
            this.#game,
            h("details", {}, h("summary", {}, "Read the rules in force"), this.#rules),
          ),
          panel("The table", this.#settings.element),
        ),
      ),
      this.#footer,
    );
  }

  show() {
    const { state, isHost, ownSeats } = this.#session;
    const { rules } = state;
    const { seats, you } = state.table;
    const isFull = seats.length >= rules.settings.max_players;
    const host = seats.find((seat) => seat.host)?.name;
    const hasBots = seats.some(({ bot }) => bot);
    this.#seats.show();
    this.#settings.show();
    redraw(
      this.#join,
      [you, isFull, hasBots, host, rules.name],
      () => !you && this.#joinPanel(isFull, hasBots, host),
    );
    redraw(this.#more, [isHost, ownSeats.length > 0, isFull], () => this.#moreSeats(isFull));
    redraw(this.#game, [rules.settings, isHost], () =>
      isHost ? this.#gameForm() : h("p", {}, h("b", {}, rules.name)),
    );
    redraw(this.#rules, rules.how_to_play, () => howToPlay(rules.how_to_play));
    redraw(this.#footer, [isHost, ownSeats, seats.length, host], () => this.#nextStep(host));
  }

  focus() {
    this.element.querySelector("button")?.focus({ preventScroll: true });
  }

  destroy() {
    this.element.remove();
  }

  /**
   * @param {boolean} isFull
   * @param {boolean} hasBots
   * @param {string} [host]
   */
  #joinPanel(isFull, hasBots, host) {
    const session = this.#session;
    const title = `${host ? isolated(host) : "This table"} invites you to ${session.state.rules.name}`;
    if (isFull)
      return panel(
        title,
        h("p", {}, "Every seat is taken. You can stay and watch."),
        hasBots &&
          button("Take a bot's seat", () => askForSeat(session), { kind: "primary large" }),
      );
    const sit = button(
      "Take a seat",
      () => session.join({ name: ownName(session.state.table.seats.length) }),
      {
        kind: "primary large",
        type: "submit",
      },
    );
    return panel(title, form("stack", nameField(), sit));
  }

  /** @param {boolean} isFull */
  #moreSeats(isFull) {
    const session = this.#session;
    if (isFull) return h("small", {}, "The table is full.");
    const addGuest = () =>
      session.request("POST", "seats", {
        guest: true,
        name: defaultName(session.state.table.seats.length),
      });
    return [
      session.isHost &&
        button("Add a bot", () => session.act("bot", { bot: lastSetup().level }), { icon: "bot" }),
      session.ownSeats.length > 0 && button("Add a guest", addGuest, { icon: "phone" }),
    ];
  }

  #gameForm() {
    const { name, settings } = this.#session.state.rules;
    const games = offeredGames(this.#session.catalogue);
    const current = games.find((game) => game.name === name);
    if (!current) games.push({ id: "", name, rules: settings });
    const picker = select(
      games.map((game) => [game.id, game.name]),
      current?.id ?? "",
      (id) => this.#setRules(games.find((game) => game.id === id)?.rules),
    );
    return [
      field("Game", picker),
      commonChoices(settings, (changes) => this.#setRules({ ...settings, ...changes })),
    ];
  }

  /** @param {object} [rules] */
  #setRules(rules) {
    this.#session.act("rules", { rules }).catch((error) => {
      reportError(error);
      invalidate(this.#game);
      this.show();
    });
  }

  /** @param {string} [host] */
  #nextStep(host) {
    const session = this.#session;
    const players = session.state.table.seats.length;
    if (!session.ownSeats.length) return null;
    if (!session.isHost)
      return h(
        "p",
        { role: "status" },
        `You have a seat. ${isolated(host ?? "The host")} starts the game.`,
      );
    if (players < 2) return h("p", { role: "status" }, "Invite someone or add a bot, then deal.");
    return button(`Deal to ${counted(players, "player")}`, () => session.act("start"), {
      kind: "primary large",
    });
  }
}
