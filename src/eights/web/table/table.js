// The card table. It draws the game it is given and reports moves; it knows of no connection.

import { fill, h, loadStyles, set } from "../lib/dom.js";
import { redraw } from "../lib/live.js";
import { byMove } from "../lib/log.js";
import { preferenceEvents } from "../lib/preferences.js";
import { isolated } from "../lib/text.js";
import { button, iconButton } from "../ui/controls.js";
import { announce } from "../ui/notices.js";
import { Actions } from "./move/actions.js";
import { Hand } from "./hand/hand.js";
import { handleKey } from "./move/keys.js";
import { prepareFlights } from "./motion.js";
import { Piles } from "./piles.js";
import { promptFor } from "./move/prompt.js";
import { Seats } from "./seats.js";
import { asHeld, cardOf } from "./move/selection.js";
import { suitPicker } from "./move/suit-picker.js";
import { Turn } from "./move/turn.js";

/** @import { Game, LogEntry } from "../lib/protocol.js" */

/**
 * @typedef {object} TableHooks
 * @property {(move: string) => Promise<unknown>} onMove If it fails, the player is told why.
 * @property {() => Promise<void>} [onHint] It answers by calling `suggest`.
 * @property {boolean} [manual] No move or call is made for the player.
 */

const HIDDEN_HAND = {
  seat: null,
  hand: [],
  options: null,
  playable: [],
  can_draw: false,
  can_pass: false,
};

export function loadTableStyles() {
  const sheets = ["table.css", "seats.css", "piles.css", "hand/hand.css"];
  return Promise.all(sheets.map((sheet) => loadStyles(new URL(sheet, import.meta.url))));
}

/** @param {TableHooks} hooks */
export async function createTable(hooks) {
  await loadTableStyles();
  return new CardTable(hooks);
}

export class CardTable {
  #seats = new Seats();
  /** Room beside the prompt for a turn timer. */
  clock = h("span", { class: "clock", role: "timer" });
  #piles = new Piles();
  #hand = new Hand((held) => this.#turn.tap(held));
  #actions = new Actions(() => this.#turn);
  #news = h("div", { class: "news", "aria-hidden": true });
  #prompt = h("p", { class: "prompt-text" });
  #note = h("div", { class: "note", role: "status" });
  #picker = h("div", { class: "picker-place" });
  #curtain = h("div", { class: "curtain" });
  #hint = iconButton("hint", "Hint", () => this.#hooks.onHint?.());
  #cancel = iconButton("close", "Put the cards back", () => this.#turn.cancel());
  element = h(
    "div",
    { class: "table felt" },
    h(
      "div",
      { class: "table-grid" },
      h(
        "div",
        { class: "arena" },
        this.#seats.element,
        this.#piles.element,
        this.#news,
        this.#picker,
      ),
      h(
        "div",
        { class: "prompt" },
        this.#seats.near,
        this.#prompt,
        this.clock,
        this.#cancel,
        this.#hint,
        this.#note,
      ),
      this.#hand.element,
      this.#curtain,
      this.#actions.element,
    ),
  );

  #hooks;
  #life = new AbortController();
  #resizes = new ResizeObserver(() => this.#layOut());
  /** @type {{ game: Game, turn: Turn } | null} */
  #shown = null;
  /** @type {number | null} The seat drawn nearest. */
  #viewer = null;
  /** @type {number | null} On a shared device, the seat that asked to see its cards. */
  #revealed = null;

  /** @param {TableHooks} hooks */
  constructor(hooks) {
    this.#hooks = hooks;
    const { signal } = this.#life;
    const parts = () => ({ turn: this.#turn, hand: this.#hand, hint: this.#hint });
    addEventListener("keydown", (event) => this.#shown && handleKey(event, parts()), { signal });
    preferenceEvents.addEventListener("change", () => this.#draw(), { signal });
    this.#piles.stock.addEventListener("click", () => this.#turn.draw());
    this.#piles.pile.addEventListener("click", () => this.#tapPile());
    this.#resizes.observe(this.element);
  }

  /**
   * @param {Game} game
   * @param {LogEntry[]} [news] What happened since the last call, to animate and announce.
   */
  show(game, news = []) {
    const wasToMove = Boolean(this.#shown?.turn.game.options);
    if (game.seat !== this.#revealed) this.#revealed = null;
    const isShared = (game.table?.you?.seats.length ?? 0) > 1;
    const visible = isShared && this.#revealed === null ? { ...game, ...HIDDEN_HAND } : game;
    this.#viewer = game.seat ?? (isShared ? this.#viewer : null);
    const turn = this.#shown?.turn ?? this.#firstTurn(visible);
    this.#shown = { game, turn };
    const fly = prepareFlights(
      { hand: this.#hand, piles: this.#piles, seats: this.#seats },
      visible,
      news,
    );
    turn.follow(visible);
    this.#draw();
    fly();
    const sentences = news.map(({ spoken }) => spoken);
    if (visible.options && !wasToMove) sentences.push(`Your turn. ${this.#piles.pile.ariaLabel}.`);
    if (sentences.length) announce(sentences.join(" "));
  }

  /**
   * Select the cards of a move, and say why.
   * @param {string} move
   * @param {string} reason
   */
  suggest(move, reason) {
    this.#turn.suggest(move, reason);
    if (this.#hand.element.contains(document.activeElement)) this.#hand.focus();
  }

  /** Put the keyboard where the next move is made. */
  focus() {
    this.#curtain.querySelector("button")?.focus();
    this.#hand.focus();
  }

  destroy() {
    this.#life.abort();
    this.#resizes.disconnect();
    this.#shown?.turn.stop();
    this.element.remove();
  }

  get #turn() {
    if (!this.#shown) throw new Error("The cards have not been dealt yet.");
    return this.#shown.turn;
  }

  /** @param {Game} game */
  #firstTurn(game) {
    const { onMove, manual = false } = this.#hooks;
    return new Turn(game, { onMove, manual, onChange: () => this.#draw() });
  }

  #draw() {
    if (!this.#shown) return;
    const { turn } = this.#shown;
    const { game, selection, note } = turn;
    const hadFocus = this.element.contains(document.activeElement);
    set(this.element, {
      "data-your-turn": game.options !== null,
      "data-crowded": game.players.length > 6,
      "data-watching": this.#viewer === null,
      "data-sending": turn.sending,
    });
    this.#seats.show(game, this.#viewer);
    this.#piles.show(game);
    this.#hand.show(game, selection);
    this.#actions.show(turn);
    const [headline, detail] = promptFor(turn);
    fill(this.#prompt, h("b", { class: "clipped" }, headline), h("span", {}, detail));
    const lines = byMove(game.log).slice(-2);
    redraw(this.#news, lines, () => lines.map((line) => h("p", {}, line)));
    redraw(this.#note, note, () => note && h("p", { class: note.kind }, note.text));
    this.#hint.hidden = !(this.#hooks.onHint && game.table?.hints && game.options);
    this.#cancel.hidden = !selection.length;
    this.#drawCurtain(this.#shown.game);
    this.#drawPicker(turn);
    this.#layOut();
    if (hadFocus && !holdsFocus(this.element)) this.focus();
  }

  /** @param {Game} game With the hand that the curtain hides. */
  #drawCurtain(game) {
    const seat = game.seat === this.#turn.game.seat ? null : game.seat;
    const reveal = () => {
      this.#revealed = seat;
      if (this.#shown) this.show(this.#shown.game);
    };
    redraw(this.#curtain, seat, () =>
      seat === null
        ? null
        : [
            h("p", { role: "status" }, `Pass the device to ${isolated(game.players[seat])}`),
            button("Show my cards", reveal, { kind: "primary large", icon: "eye" }),
          ],
    );
  }

  /** @param {Turn} turn */
  #drawPicker(turn) {
    if (turn.namingSuit === this.#picker.hasChildNodes()) return;
    const kept = asHeld(turn.game.hand).filter((held) => !turn.selection.includes(held));
    const picker =
      turn.namingSuit &&
      suitPicker(
        kept.map(cardOf),
        (suit) => turn.play(suit),
        () => turn.cancel(),
      );
    fill(this.#picker, picker);
    /** @type {HTMLElement | null} */ (this.#picker.querySelector("[data-suit]"))?.focus();
  }

  #layOut() {
    const { clientWidth: width, clientHeight: height } = this.element;
    const isLow = width > height * 1.3 && height < 480;
    const cardWidth = Math.min(124, width / 4.3, height / (isLow ? 5.2 : 6.6));
    this.#hand.layOut({ height: height * (isLow ? 0.42 : 0.345), cardWidth });
  }

  #tapPile() {
    const turn = this.#turn;
    const { name, note } = turn.game.rules.cards[turn.game.top];
    if (turn.selection.length) turn.play();
    else turn.say(`The ${name} is on top. ${note}`, "info");
  }
}

/** @param {Element} element */
function holdsFocus(element) {
  return element.contains(document.activeElement) && !document.activeElement?.closest("[hidden]");
}
