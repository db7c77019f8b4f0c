// The card table. It draws the game it is given and reports moves; it knows of no connection.

import { fill, h, loadStyles, set } from "../lib/dom.js";
import { redraw } from "../lib/live.js";
import { preferenceEvents } from "../lib/preferences.js";
import { joined, tr } from "../lib/text.js";
import { button, iconButton } from "../ui/controls.js";
import { announce } from "../ui/notices.js";
import { Actions } from "./move/actions.js";
import { cover } from "./cover.js";
import { Hand } from "./hand/hand.js";
import { LastMoves } from "./last-moves.js";
import { handleKey } from "./move/keys.js";
import { prepareFlights } from "./motion.js";
import { Piles } from "./piles.js";
import { promptFor } from "./move/prompt.js";
import { Seats } from "./seats.js";
import { picker } from "./move/pickers.js";
import { QuickMoves, chances } from "./move/quick-moves.js";
import { Tips } from "./tips.js";
import { Turn } from "./move/turn.js";

/** @import { Game, LogEntry } from "../lib/protocol.js" */

/**
 * @typedef {object} TableHooks
 * @property {(move: string) => Promise<unknown>} onMove If it fails, the player is told why.
 * @property {(move: string) => Promise<unknown>} [onCheck] Fails as the move would, if it would.
 * @property {() => Promise<void>} [onHint] It answers by calling `suggest`.
 * @property {HTMLElement} [clock] A countdown, to show beside the prompt.
 * @property {boolean} [manual] No move or call is made for the player, and no tip is shown.
 * @property {boolean} [callsForYou] The call is made for the player all the same.
 */

const LEAST_PILE_HEIGHT = 100;
/** How far the captions, and the corner of a tilted card, reach below the piles. */
const PILE_OVERHANG = 6;
const HIDDEN_HAND = {
  seat: null,
  hand: [],
  options: null,
  playable: [],
  wild: [],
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
  #piles = new Piles();
  #hand = new Hand((held) => this.#turn.tap(held));
  #actions = new Actions(() => this.#turn);
  #quick = new QuickMoves(() => this.#turn);
  #lastMoves = new LastMoves();
  #tips = new Tips(() => this.#draw());
  #prompt = h("p", { class: "prompt-text" });
  #note = h("div", { class: "note", role: "status" });
  #messages = h("div", { class: "messages" }, this.#tips.element, this.#note);
  #picker = h("div", { class: "picker-place" });
  #cover = h("div", { class: "cover" });
  #hint = iconButton("hint", tr("page.table.hint"), () => this.#hooks.onHint?.());
  #cancel = iconButton("close", tr("page.table.put_cards_back"), () => this.#turn.cancel());
  #hide = button(tr("page.table.hide_my_cards"), () => this.#reveal(null), {
    kind: "quiet hide-cards",
  });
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
        this.#lastMoves.element,
        this.#picker,
      ),
      h(
        "div",
        { class: "prompt" },
        this.#seats.near,
        this.#prompt,
        this.#cancel,
        this.#hide,
        this.#hint,
        this.#messages,
      ),
      this.#hand.element,
      this.#cover,
      this.#quick.element,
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
    const parts = () => ({
      turn: this.#turn,
      hand: this.#hand,
      actions: this.#actions,
      quick: this.#quick,
      hint: this.#hint,
      picker: this.#picker,
    });
    if (hooks.clock) this.#prompt.after(hooks.clock);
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
    const hadChances = this.#shown ? chances(this.#shown.turn.game) : {};
    if (game.seat !== this.#revealed) this.#revealed = null;
    const isShared = onSharedDevice(game);
    const visible = isShared && this.#revealed === null ? { ...game, ...HIDDEN_HAND } : game;
    this.#viewer = game.seat ?? (isShared ? this.#viewer : null);
    const turn = this.#shown?.turn ?? this.#firstTurn(visible);
    this.#shown = { game, turn };
    const fly = prepareFlights(
      { hand: this.#hand, piles: this.#piles, seats: this.#seats },
      visible,
      news,
    );
    turn.follow(visible, news);
    this.#tips.follow(game, news);
    this.#draw();
    fly();
    const sentences = news.map(({ spoken }) => spoken);
    if (visible.options && !wasToMove) {
      sentences.push(tr("page.table.your_turn"), `${this.#piles.description}.`);
      if (game.halted || game.debt) sentences.push(`${promptFor(turn, isShared)[1]}.`);
    }
    for (const [move, sentence] of Object.entries(chances(visible)))
      if (sentence && !hadChances[move]) sentences.push(sentence);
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

  /** What the player has chosen and not yet sent, for a table that takes this one's place. */
  get choices() {
    return this.#shown && { revealed: this.#revealed, ...this.#turn.choices };
  }

  /** @param {NonNullable<CardTable["choices"]>} choices */
  restore({ revealed, ...choices }) {
    this.#reveal(revealed);
    this.#turn.restore(choices);
  }

  /** Put the keyboard where the next move is made. */
  focus() {
    this.#cover.querySelector("p")?.focus();
    this.#hand.focus();
  }

  destroy() {
    this.#life.abort();
    this.#resizes.disconnect();
    this.#shown?.turn.stop();
    this.element.remove();
  }

  get #turn() {
    if (!this.#shown) throw new Error(tr("page.table.cards_not_dealt_yet"));
    return this.#shown.turn;
  }

  /** @param {Game} game */
  #firstTurn(game) {
    const { onMove, onCheck, manual = false, callsForYou = false } = this.#hooks;
    return new Turn(game, {
      onMove,
      onCheck,
      manual,
      callsForYou,
      onChange: () => this.#draw(),
      onChosen: () => this.#tips.markRead(),
    });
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
      "data-shared": onSharedDevice(game),
      "data-sending": turn.sending,
    });
    this.#seats.show(game, this.#viewer);
    this.#piles.show(game);
    this.#hand.show(game, selection);
    this.#actions.show(turn);
    this.#quick.show(game, onSharedDevice(game));
    const [headline, detail] = promptFor(turn, onSharedDevice(game));
    fill(this.#prompt, h("b", {}, headline), h("span", {}, detail));
    this.#lastMoves.show(game);
    if (!this.#hooks.manual) this.#tips.show(game);
    this.#tips.element.hidden = Boolean(note || turn.question);
    this.#hide.hidden = this.#revealed === null || selection.length > 0;
    redraw(this.#note, note, () => note && h("p", { class: note.kind }, note.text));
    this.#hint.hidden = !(this.#hooks.onHint && game.table?.hints && game.options);
    this.#cancel.hidden = !selection.length;
    this.#drawCover(this.#shown.game);
    this.#drawPicker(turn);
    this.#layOut();
    if (hadFocus && !holdsFocus(this.element)) this.focus();
  }

  /** @param {Game} game With the hand that the cover hides. */
  #drawCover(game) {
    const seat = game.seat === this.#turn.game.seat ? null : game.seat;
    const lift = () => this.#reveal(seat);
    redraw(this.#cover, seat, () => seat !== null && cover(game.players[seat], lift));
  }

  /** @param {number | null} seat */
  #reveal(seat) {
    this.#revealed = seat;
    if (this.#shown) this.show(this.#shown.game);
  }

  /** @param {Turn} turn */
  #drawPicker(turn) {
    const { question } = turn;
    const before = this.#picker.firstChild;
    redraw(this.#picker, question?.part ?? null, () => question && picker(turn, question));
    if (this.#picker.firstChild === before) return;
    const first = this.#picker.querySelector("[data-advised]")
      ? "[data-advised]"
      : ".picker > div > button";
    /** @type {HTMLElement | null} */ (this.#picker.querySelector(first))?.focus();
  }

  #layOut() {
    const { clientWidth: width, clientHeight: height } = this.element;
    const isLow = this.#isLow;
    const room = height - (isLow ? 0 : this.#quick.element.offsetHeight);
    const cardWidth = Math.min(124, width / 4.3, room / (isLow ? 5.2 : 6.6));
    this.#hand.layOut({ height: room * (isLow ? 0.42 : 0.345), cardWidth });
    this.#lastMoves.fit();
    set(this.#messages, { "--drop": "0px", "--moves": `${this.#lastMoves.height}px` });
    this.#makeRoomForTip();
    this.#keepMessagesOffThePile();
  }

  /** A tip stays for a while, so the piles give way to it, as far as they can. */
  #makeRoomForTip() {
    const [tip, middle] = [this.#tips.element, this.#piles.element];
    if (tip.hidden) return;
    set(middle, { "--tip-room": "0px" });
    const wanted = middle.getBoundingClientRect().bottom - tip.getBoundingClientRect().top;
    const room = Math.min(wanted, middle.clientHeight - LEAST_PILE_HEIGHT);
    if (tip.hasChildNodes() && !this.#isLow)
      set(middle, { "--tip-room": `${Math.max(0, room)}px` });
  }

  /** As on a phone on its side, where messages are beside the piles. */
  get #isLow() {
    const { clientWidth: width, clientHeight: height } = this.element;
    return width > height * 1.3 && height < 480;
  }

  /** A message too tall for the space under the pile spreads down over the prompt instead. */
  #keepMessagesOffThePile() {
    const bottom = this.#piles.box().bottom + PILE_OVERHANG;
    const overlap = bottom - this.#messages.getBoundingClientRect().top;
    if (overlap > 0 && !this.#isLow) set(this.#messages, { "--drop": `${overlap}px` });
  }

  #tapPile() {
    const turn = this.#turn;
    const { name, note } = turn.game.rules.cards[turn.game.top];
    if (turn.selection.length) turn.play();
    else turn.say(joined([tr("page.table.on_top_card", { card: name }), note], " "), "info");
  }
}

/** @param {Game} game */
function onSharedDevice(game) {
  return (game.table?.you?.seats.length ?? 0) > 1;
}

/** @param {Element} element */
function holdsFocus(element) {
  return element.contains(document.activeElement) && !document.activeElement?.closest("[hidden]");
}
