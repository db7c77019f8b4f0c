// Who sits where, with what the host, or a seat's owner, may do about it.

import { arrange, h, set } from "../../lib/dom.js";
import { invalidate, redraw } from "../../lib/live.js";
import { prefer } from "../../lib/preferences.js";
import { joined, tr } from "../../lib/text.js";
import { botChoices } from "../../setup/games.js";
import { avatar, playerName } from "../../ui/avatar.js";
import { button, field, form, iconButton, select, toggle } from "../../ui/controls.js";
import { confirmed, openDialog } from "../../ui/dialog.js";
import { reportError } from "../../ui/notices.js";
import { nameInput } from "../../ui/own-name.js";

/** @import { Session } from "../session.js" */

export class SeatList {
  element = h("ol", { class: "seat-list plain-list" });
  /** @type {HTMLElement[]} */
  #rows = [];
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  show() {
    const { seats, you, stage } = this.#session.state.table;
    this.#rows = seats.map((_, seat) => this.#rows[seat] ?? h("li"));
    this.#rows.forEach((row, seat) =>
      redraw(row, [seats[seat], you, stage], () => this.#row(seat)),
    );
    arrange(this.element, this.#rows);
  }

  /** @param {number} seat */
  #row(seat) {
    const session = this.#session;
    const { seats, stage } = session.state.table;
    const { name, bot, host, presence, stand_in, program } = seats[seat];
    const isOwn = session.ownSeats.includes(seat);
    const levels = botChoices(session.catalogue);
    const notes = [
      isOwn &&
        (session.ownSeats[0] === seat ? tr("page.lobby.you") : tr("page.lobby.on_this_device")),
      host && tr("page.lobby.host"),
      bot && tr("page.lobby.bot"),
      program && tr("page.common.program"),
      bot && !session.isHost && new Map(levels).get(bot),
      stand_in
        ? tr("page.common.bot_playing")
        : presence && presence !== "present" && tr("page.common.away"),
    ];
    const level =
      bot && session.isHost && select(levels, bot, (bot) => this.#setLevel(seat, name, bot));
    if (level)
      set(level, { class: "bot-level", "aria-label": tr("page.lobby.level_of_name", { name }) });
    const inLobby = stage === "lobby";
    const removable =
      session.isHost &&
      !session.isRatedGame &&
      session.ownSeats[0] !== seat &&
      (inLobby || !(bot || isOwn));
    return [
      avatar(seat, name, Boolean(bot)),
      h("div", {}, playerName(name), h("small", {}, joined(notes, " · "))),
      level,
      isOwn &&
        iconButton("edit", tr("page.lobby.rename_name", { name }), () => this.#rename(seat, name)),
      removable &&
        iconButton("close", tr("page.lobby.remove_name", { name }), () => this.#remove(seat)),
    ];
  }

  /**
   * @param {number} seat
   * @param {string} name
   * @param {string} bot
   */
  #setLevel(seat, name, bot) {
    this.#session.act("bot", { seat, name, bot }).catch((error) => {
      reportError(error);
      invalidate(this.#rows[seat]);
      this.show();
    });
  }

  /** @param {number} seat */
  async #remove(seat) {
    const session = this.#session;
    const { name, bot } = session.state.table.seats[seat];
    const consequence =
      session.state.table.stage === "lobby"
        ? tr("page.lobby.they_can_still_watch")
        : tr("page.lobby.bot_takes_over_their");
    const isGuest = session.ownSeats.includes(seat);
    let locks = !bot && !isGuest && !session.state.table.settings.locked;
    const lock =
      locks &&
      toggle(tr("page.lobby.locked"), true, (on) => (locks = on), tr("page.lobby.nobody_new"));
    const question = tr("page.lobby.remove_name_sentence", { name });
    if (!bot && !(await confirmed(question, consequence, tr("page.lobby.remove"), lock))) return;
    if (locks) await session.act("settings", { settings: { locked: true } });
    await this.#actOn(name, "remove", { name });
  }

  /**
   * @param {number} seat
   * @param {string} name
   */
  #rename(seat, name) {
    const input = nameInput(name, "");
    const isOwner = this.#session.ownSeats[0] === seat;
    const save = async () => {
      await this.#actOn(name, "rename", { name: input.value });
      if (isOwner) prefer({ name: input.value.trim() });
      dialog.close();
    };
    const submit = button(tr("page.common.save"), save, { kind: "primary", type: "submit" });
    const dialog = openDialog(
      tr("page.lobby.change_name"),
      form("stack", field(tr("page.common.name"), input), submit),
    );
    input.focus();
    input.select();
  }

  /**
   * Seats shift when someone leaves the lobby, perhaps while a dialog is open. Names do not.
   * @param {string} name
   * @param {string} type
   * @param {object} [details]
   */
  async #actOn(name, type, details) {
    const seat = this.#session.state.table.seats.findIndex((other) => other.name === name);
    if (seat >= 0) await this.#session.act(type, { seat, ...details });
  }
}
