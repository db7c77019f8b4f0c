// A move in the making: the selection, the call and the suit, which are sent together.

import { parseMove } from "../../cards/notation.js";
import { messageOf } from "../../lib/http.js";
import { preferences } from "../../lib/preferences.js";
import { isolated } from "../../lib/text.js";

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
 * @property {() => void} onChange
 * @property {boolean} manual No move or call is made for the player.
 */

export class Turn {
  /** @type {Held[]} */
  selection = [];
  /** @type {{ text: string, kind: "info" | "refusal" | "hint" } | null} */
  note = null;
  namingSuit = false;
  sending = false;
  justDrew = false;
  #callArmed = false;
  #drawingOn = false;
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
    const position = (/** @type {Game} */ { turn, top, counts }) => `${turn} ${top} ${counts}`;
    if (position(game) !== position(this.game)) this.note = null;
    if (game.seat !== this.game.seat || game.round_over) this.#callArmed = false;
    this.game = game;
    this.selection = stillLegal(game, this.selection);
    this.namingSuit &&= this.selection.length > 0;

    if (!this.sending) this.#moveIfAutomatic();
  }

  get calls() {
    const assisted = !this.#hooks.manual && preferences().callAssist;
    return this.#callArmed || Boolean(assisted && playOf(this.game, this.selection)?.call);
  }

  /** Whether drawing is the only way forward, card after card. */
  get mustDraw() {
    return this.game.can_draw && !this.game.playable.length && !this.game.debt;
  }

  /** @param {Held} held */
  tap(held) {
    if (this.sending) return;
    if (held === this.selection.at(-1)) return this.play();
    const { note } = this.game.rules.cards[cardOf(held)];
    if (!this.game.options) return this.say(`${this.#notYourTurn()} ${note}`, "info");
    const { selection, refusal } = choose(this.game, this.selection, held);
    this.selection = selection;
    this.namingSuit = false;
    if (refusal) this.say(refusal, "refusal");
    else this.say(selection.includes(held) ? note : "", "info");
  }

  /** @param {string} [suit] */
  play(suit) {
    const cards = this.selection.map(cardOf);
    const { options } = this.game;
    if (!options) return this.say(this.#notYourTurn(), "refusal");
    if (!cards.length) return this.say("Choose a card to play.", "refusal");
    this.namingSuit = !suit && options.names_suit.includes(cards[cards.length - 1]);
    if (this.namingSuit) return this.say("", "info");
    this.#send(["play", ...cards, suit, this.calls && "call"].filter(Boolean).join(" "));
  }

  draw() {
    if (this.justDrew) return;
    if (!this.game.can_draw) return this.#refuse("draw");
    this.justDrew = true;
    setTimeout(() => {
      this.justDrew = false;
      this.#hooks.onChange();
    }, DOUBLE_TAP_MS);
    this.#send("draw");
  }

  drawUntilPlayable() {
    this.#drawingOn = this.mustDraw;
    this.draw();
  }

  pass() {
    if (this.game.can_pass) this.#send("pass");
    else this.#refuse("pass");
  }

  toggleCall() {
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
    const { cards, call } = parseMove(move);
    this.selection = stillLegal(this.game, asHeld(cards));
    this.namingSuit = false;
    this.#callArmed = call;
    this.say(reason, "hint");
  }

  /**
   * @param {string} text
   * @param {"info" | "refusal" | "hint"} kind
   */
  say(text, kind) {
    this.note = text ? { text, kind } : null;
    this.#hooks.onChange();
  }

  stop() {
    clearTimeout(this.#timer);
  }

  /** @param {string} move */
  async #send(move) {
    if (this.sending) return;
    this.stop();
    this.sending = true;
    this.say("", "info");
    try {
      await this.#hooks.onMove(move);
      if (move !== "draw") {
        this.selection = [];
        this.#callArmed = false;
      }
      this.#moveIfAutomatic();
    } catch (error) {
      this.#drawingOn = false;
      this.note = { text: messageOf(error), kind: "refusal" };
    }
    this.sending = false;
    this.#hooks.onChange();
  }

  #moveIfAutomatic() {
    this.stop();
    this.#drawingOn &&= this.mustDraw;
    const forced = !this.#hooks.manual && this.game.options?.forced;
    if (this.#drawingOn) this.#timer = setTimeout(() => this.#send("draw"), NEXT_DRAW_MS);
    else if (forced) this.#timer = setTimeout(() => this.#send(forced), FORCED_MOVE_MS);
  }

  /** @param {"draw" | "pass"} move */
  #refuse(move) {
    this.say(this.game.options?.refused[move] ?? this.#notYourTurn(), "refusal");
  }

  #notYourTurn() {
    const { turn, players } = this.game;
    return turn === null ? "The round is over." : `It is ${isolated(players[turn])}'s turn.`;
  }
}
