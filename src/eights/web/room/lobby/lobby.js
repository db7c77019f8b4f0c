// Before the deal: invite people, seat bots and choose the game.

import { h } from "../../lib/dom.js";
import { invalidate, redraw } from "../../lib/live.js";
import { joined, tr } from "../../lib/text.js";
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
  #invitedBy = h("h2");
  // Made once, so that a change in the lobby cannot disturb a name that is being typed.
  #joinForm = form(
    "stack",
    nameField(),
    button(tr("page.lobby.take_a_seat"), () => this.#sit(), {
      kind: "primary large",
      type: "submit",
    }),
  );
  #noSeat = h("div", { class: "stack" });
  #join = h(
    "section",
    { class: "join panel stack" },
    this.#invitedBy,
    this.#joinForm,
    this.#noSeat,
  );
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
      {
        title: tr("page.lobby.lobby"),
        wide: true,
        actions: iconButton("menu", tr("page.common.menu"), () => openMenu(session)),
      },
      this.#join,
      h(
        "div",
        { class: "lobby" },
        h(
          "div",
          { class: "stack" },
          panel(tr("page.common.invite"), invitation(session)),
          panel(tr("page.common.players"), this.#seats.element, this.#more),
        ),
        h(
          "div",
          { class: "stack" },
          panel(
            tr("page.lobby.the_game"),
            this.#game,
            h("details", {}, h("summary", {}, tr("page.lobby.read_rules_in_force")), this.#rules),
          ),
          panel(tr("page.common.the_table"), this.#settings.element),
        ),
      ),
      this.#footer,
    );
  }

  show() {
    const { state, isHost, ownSeats } = this.#session;
    const { rules } = state;
    const { seats, you } = state.table;
    const isFull = seats.length >= rules.most_players;
    const host = seats.find((seat) => seat.host)?.name;
    const hasBots = seats.some(({ bot }) => bot);
    this.#seats.show();
    this.#settings.show();
    this.#join.hidden = Boolean(you);
    this.#joinForm.hidden = isFull;
    this.#noSeat.hidden = !isFull;
    this.#invitedBy.textContent = host
      ? tr("page.lobby.name_invites_you_game", { name: host, game: rules.name })
      : tr("page.lobby.you_invited_game", { game: rules.name });
    redraw(this.#noSeat, hasBots, () => this.#whenFull(hasBots));
    redraw(this.#more, [isHost, ownSeats.length > 0, isFull && rules.most_players], () =>
      isFull ? this.#howToSeatMore() : this.#moreSeats(),
    );
    redraw(this.#game, [rules.settings, isHost], () =>
      isHost ? this.#gameForm() : h("p", {}, h("b", {}, rules.name)),
    );
    redraw(this.#rules, rules.how_to_play, () => howToPlay(rules.how_to_play));
    redraw(this.#footer, [isHost, ownSeats, seats.length, host, rules.table_sizes], () => this.#nextStep(host));
  }

  focus() {
    this.element.querySelector("button")?.focus({ preventScroll: true });
  }

  destroy() {
    this.element.remove();
  }

  #sit() {
    return this.#session.join({
      name: ownName(this.#session.state.table.seats.length),
      late: true,
    });
  }

  /** @param {boolean} hasBots */
  #whenFull(hasBots) {
    const ask = () => askForSeat(this.#session);
    return [
      h("p", {}, tr("page.lobby.every_seat_taken")),
      hasBots && button(tr("page.common.take_bots_seat"), ask, { kind: "primary large" }),
    ];
  }

  #howToSeatMore() {
    const { state, isHost } = this.#session;
    const most = state.rules.most_players;
    const larger = this.#session.catalogue.presets.filter((game) => game.most_players > most);
    const [game] = larger.toSorted((a, b) => b.most_players - a.most_players);
    const full = tr("page.lobby.table_full_game_seats", { count: most });
    const more =
      isHost &&
      game &&
      tr("page.lobby.seat_more_choose_game", { game: game.name, count: game.most_players });
    return h("small", {}, joined([full, more], " "));
  }

  #moreSeats() {
    const session = this.#session;
    const addGuest = () =>
      session.addSeat({
        guest: true,
        name: defaultName(session.state.table.seats.length),
      });
    return [
      session.isHost &&
        button(tr("page.lobby.add_a_bot"), () => session.addSeat({ bot: lastSetup().level }), {
          icon: "bot",
        }),
      session.ownSeats.length > 0 &&
        button(tr("page.lobby.add_a_guest"), addGuest, { icon: "phone" }),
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
      field(tr("page.common.game"), picker),
      commonChoices(
        settings,
        (changes) => this.#setRules({ ...settings, ...changes }),
        current?.preset?.settings,
        current?.preset?.switches,
      ),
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
        host ? tr("page.lobby.you_seat_name", { name: host }) : tr("page.lobby.you_seat"),
      );
    if (players < 2) return h("p", { role: "status" }, tr("page.lobby.invite_someone_or_add"));
    const { settings, table_sizes } = session.state.rules;
    if (settings.partners && !table_sizes.includes(players))
      return h("p", { role: "status" }, tr("page.lobby.partners_need_even"));
    return button(
      tr("page.lobby.deal_count_players", { count: players }),
      () => session.act("start"),
      {
        kind: "primary large",
      },
    );
  }
}
