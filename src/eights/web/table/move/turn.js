// A move being put together: the selection, the call and the suit, which are sent together.

import { parseMove } from "../../cards/notation.js";
import { isOffline, messageOf } from "../../lib/http.js";
import { preferences } from "../../lib/preferences.js";
import { capitalised, joined, tr } from "../../lib/text.js";
import { heldCardWords } from "../card-words.js";
import { asHeld, cardOf, choose, playOf, stillLegal } from "./selection.js";

/** @import { Game } from "../../lib/protocol.js" */
/** @import { Held } from "./selection.js" */

const FORCED_MOVE_MS = 1100;
const NEXT_DRAW_MS = 420;
// A fast server answers the first tap of a double tap before the second lands.
const DOUBLE_TAP_MS = 300;

/**
 * @typedef {object} TurnHooks
 * @property {(move: string) => Promise<unknown>} onMove
 * @property {(move: string) => Promise<unknown>} [onCheck]
 * @property {() => void} onChange
 * @property {() => void} onChosen The player has made a move, as opposed to a forced one.
 * @property {boolean} manual No move or call is made for the player.
 */

export class Turn {
  /** @type {Held[]} */
  selection = [];
  /** @type {{ text: string, kind: "info" | "refusal" | "hint", offline?: boolean } | null} */
  note = null;
  /** @type {string | undefined} The suit that a hint names with the selected cards. */
  advisedSuit;
  namingSuit = false;
  justDrew = false;
  /** @type {string | null} The move that is on its way to the server. */
  #sent = null;
  #callArmed = false;
  #calledTooLate = false;
  #drawingOn = false;
  #said = 0; // Counts the notes, so that a late answer does not replace a newer one.
  #timer = 0;
  #hooks;

  /**
   * @param {Game} game
   * @param {TurnHooks} hooks
   */
  constructor(game, hooks) {
    this.game = game;
    this.#hooks = hooks;
  }

  /** @param {Game} game */
  follow(game) {
    const position = (/** @type {Game} */ { seat, turn, top, counts }) =>
      `${seat} ${turn} ${top} ${counts}`;
    const isBackOnline = this.note?.offline && game.table !== this.game.table;
    if (isBackOnline) this.note = null;
    if (position(game) !== position(this.game)) {
      this.note = null;
      this.advisedSuit = undefined;
    }
    if (game.seat !== this.game.seat || game.round_over) this.#callArmed = false;
    this.game = game;
    this.selection = stillLegal(game, this.selection);
    this.namingSuit &&= this.selection.length > 0;

    if (!this.sending) this.#moveIfAutomatic();
  }

  get choices() {
    return { selection: this.selection, calls: this.#callArmed };
  }

  /** @param {Turn["choices"]} choices */
  restore({ selection, calls }) {
    this.selection = stillLegal(this.game, selection);
    this.#callArmed = calls;
    this.#hooks.onChange();
  }

  get sending() {
    return this.#sent !== null;
  }

  get calls() {
    const assisted = !this.#hooks.manual && preferences().callAssist;
    return this.#callArmed || Boolean(assisted && playOf(this.game, this.selection)?.call);
  }

  /** Whether drawing is the only way forward, and may take several cards. */
  get canDrawOn() {
    const { can_draw, playable, debt, rules } = this.game;
    const isOneDraw = rules.settings.draw_limit === 1 || rules.settings.after_draw === "none";
    return can_draw && !playable.length && !debt && !isOneDraw;
  }

  /** @param {Held} held */
  tap(held) {
    if (this.sending) return;
    if (held === this.selection.at(-1)) return this.play();
    const { note } = heldCardWords(this.game, cardOf(held));
    if (!this.game.options) return this.say(joined([this.#notYourTurn(), note], " "), "info");
    const { selection, isRefused, reason } = choose(this.game, this.selection, held);
    if (!isRefused) this.advisedSuit = undefined;
    this.selection = selection;
    this.namingSuit = false;
    if (reason) this.say(reason, "refusal");
    else if (isRefused) this.#refuse(cardOf(held), `play ${cardOf(held)}`);
    else this.say(selection.includes(held) ? note : "", "info");
  }

  /** @param {string} [suit] */
  play(suit) {
    const cards = this.selection.map(cardOf);
    const { options } = this.game;
    if (!options) return this.say(this.#notYourTurn(), "refusal");
    if (!cards.length) return this.say(tr("page.table.choose_card_play"), "refusal");
    this.namingSuit = !suit && options.names_suit.includes(cards[cards.length - 1]);
    if (this.namingSuit) return this.say("", "info");
    this.#choose(joined(["play", ...cards, suit, this.calls && "call"], " "));
  }

  draw() {
    if (this.justDrew) return;
    if (!this.game.can_draw) return this.#refuse("draw");
    this.justDrew = true;
    setTimeout(() => {
      this.justDrew = false;
      this.#hooks.onChange();
    }, DOUBLE_TAP_MS);
    this.#choose("draw");
  }

  drawUntilPlayable() {
    this.#drawingOn = this.canDrawOn;
    this.draw();
  }

  pass() {
    if (this.game.can_pass) this.#choose("pass");
    else this.#refuse("pass");
  }

  toggleCall() {
    this.#calledTooLate = Boolean(this.#sent?.startsWith("play"));
    if (this.#calledTooLate || !this.game.options) return this.#refuseCall();
    this.#callArmed = !this.#callArmed;
    this.#hooks.onChange();
  }

  cancel() {
    this.selection = [];
    this.namingSuit = false;
    this.say("", "info");
  }

  /**
   * @param {string} move
   * @param {string} reason
   */
  suggest(move, reason) {
    const { cards, suit, call } = parseMove(move);
    this.selection = stillLegal(this.game, asHeld(cards));
    this.namingSuit = false;
    this.advisedSuit = suit;
    if (!this.#hooks.manual) this.#callArmed = call;
    this.say(reason, "hint");
  }

  /**
   * @param {string} text
   * @param {"info" | "refusal" | "hint"} kind
   */
  say(text, kind) {
    this.#said++;
    this.note = text ? { text, kind } : null;
    this.#hooks.onChange();
  }

  stop() {
    clearTimeout(this.#timer);
  }

  /** @param {string} move */
  #choose(move) {
    this.#hooks.onChosen();
    this.#send(move);
  }

  /** @param {string} move */
  async #send(move) {
    if (this.sending) return;
    this.stop();
    this.#sent = move;
    this.#calledTooLate = false;
    this.say("", "info");
    try {
      await this.#hooks.onMove(move);
      if (move !== "draw") {
        this.selection = [];
        this.#callArmed = false;
      }
      // The play's own update has cleared the refusal.
      if (this.#calledTooLate) this.#refuseCall();
      this.#moveIfAutomatic();
    } catch (error) {
      this.#drawingOn = false;
      this.#showFailure(error);
    }
    this.#sent = null;
    this.#hooks.onChange();
  }

  #moveIfAutomatic() {
    this.stop();
    this.#drawingOn &&= this.canDrawOn;
    const forced = !this.#hooks.manual && this.game.options?.forced;
    if (this.#drawingOn) this.#timer = setTimeout(() => this.#send("draw"), NEXT_DRAW_MS);
    else if (forced) this.#timer = setTimeout(() => this.#send(forced), FORCED_MOVE_MS);
  }

  /**
   * Say why a choice is not allowed. Few are ever tried, so a table's server waits to be asked.
   * @param {string} choice A card, `draw` or `pass`.
   */
  #refuse(choice, move = choice) {
    const { options } = this.game;
    const reason = options ? options.refused?.[choice] : this.#notYourTurn();
    if (reason) return this.say(reason, "refusal");
    // Not say(): the last note stays until the answer comes, so that nothing flickers.
    const said = ++this.#said;
    this.#hooks.onChange();
    this.#hooks.onCheck?.(move).catch((error) => {
      if (said === this.#said && options === this.game.options) this.#showFailure(error);
    });
  }

  /** @param {unknown} error */
  #showFailure(error) {
    this.note = { text: messageOf(error), kind: "refusal", offline: isOffline(error) };
    this.#hooks.onChange();
  }

  #refuseCall() {
    const word = capitalised(this.game.rules.call_word);
    this.say(tr("page.table.did_not_count", { word }), "refusal");
  }

  #notYourTurn() {
    const { turn, players } = this.game;
    return turn === null
      ? tr("page.table.round_over_sentence")
      : tr("page.table.name_turn", { name: players[turn] });
  }
}
