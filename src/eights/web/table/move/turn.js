// A move being put together: the selection, the call and what is named, which are sent together.

import { parseMove } from "../../cards/notation.js";
import { RequestError, isOffline, messageOf } from "../../lib/http.js";
import { preferences } from "../../lib/preferences.js";
import { capitalised, joined, tr } from "../../lib/text.js";
import { heldCardWords } from "../card-words.js";
import { asHeld, cardOf, choose, nextQuestion, optionsOf, stillLegal } from "./selection.js";

/** @import { Game, LogEntry } from "../../lib/protocol.js" */
/** @import { Ending, Held, Question } from "./selection.js" */

const FORCED_MOVE_MS = 1100;
// Long enough for someone else to catch or cut in first.
const FORCED_MOVE_IN_A_RACE_MS = 3000;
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
 * @property {boolean} callsForYou
 */

export class Turn {
  /** @type {Held[]} */
  selection = [];
  /** @type {{ text: string, kind: "info" | "refusal" | "hint", offline?: boolean, stays?: boolean } | null} */
  note = null;
  /** @type {Ending} What a hint names with the selected cards. */
  advised = {};
  /** @type {Question | undefined} What the player is being asked about the selected cards. */
  question;
  /** @type {Ending} */
  #ending = {};
  justDrew = false;
  /** @type {string | null} The move that is on its way to the server. */
  #sent = null;
  #isInterjecting = false;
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

  /**
   * @param {Game} game
   * @param {LogEntry[]} news
   */
  follow(game, news) {
    const position = (/** @type {Game} */ { seat, turn, top, counts }) =>
      `${seat} ${turn} ${top} ${counts}`;
    const isBackOnline = this.note?.offline && game.table !== this.game.table;
    if (isBackOnline) this.note = null;
    if (position(game) !== position(this.game)) {
      if (!this.note?.stays || game.round_over || game.seat !== this.game.seat) this.note = null;
      this.advised = {};
    }
    const text = explanation(game, news);
    if (text) this.note = { text, kind: "info", stays: true };
    if (game.seat !== this.game.seat || game.round_over) this.#callArmed = false;
    this.game = game;
    const selection = stillLegal(game, this.selection);
    if (selection.length < this.selection.length) this.question = undefined;
    this.selection = selection;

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
    const { callsForYou, manual } = this.#hooks;
    const assisted = callsForYou || (!manual && preferences().callAssist);
    const size = this.selection.length;
    const counts = size > 0 && size >= (optionsOf(this.game)?.call_from ?? Infinity);
    return this.#callArmed || (assisted && counts);
  }

  /** The word for the next call, which may be another with the last card. */
  get callWord() {
    const { hand, offer, rules } = this.game;
    const isLast = hand.length <= Math.max(1, this.selection.length) || !rules.settings.call_at;
    return (isLast && !offer?.call && rules.settings.out_word) || rules.call_word;
  }

  /** Whether drawing is the only way forward, and may take several cards. */
  get canDrawOn() {
    return Boolean(this.game.options?.draw_on);
  }

  /** @param {Held} held */
  tap(held) {
    if (this.sending) return;
    if (held === this.selection.at(-1)) return this.play();
    const { note } = heldCardWords(this.game, cardOf(held));
    const { selection, isRefused, reason } = choose(this.game, this.selection, held);
    if (isRefused && !this.game.options)
      return this.say(joined([this.#notYourTurn(), note], " "), "info");
    if (!isRefused) this.advised = {};
    // In a run, a card is tried as the next one. Otherwise it is tried alone.
    const tried = [...(this.game.rules.settings.runs ? selection : []), held].map(cardOf);
    this.selection = selection;
    this.question = undefined;
    if (reason) this.say(reason, "refusal");
    else if (isRefused) this.#refuse(cardOf(held), `play ${tried.join(" ")}`);
    else this.say(selection.includes(held) ? note : "", "info");
  }

  play() {
    if (!optionsOf(this.game)) return this.say(this.#notYourTurn(), "refusal");
    if (!this.selection.length) return this.say(tr("page.table.choose_card_play"), "refusal");
    this.#ending = {};
    this.#askOrPlay();
  }

  /**
   * @param {keyof Ending} part
   * @param {string} value
   */
  answer(part, value) {
    this.#ending[part] = value;
    this.#askOrPlay();
  }

  #askOrPlay() {
    const { options, seat } = this.game;
    this.question = nextQuestion(this.game, this.selection, this.#ending);
    if (this.question) return this.say("", "info");
    const { suit, demand, swap } = this.#ending;
    const named = [suit, demand && `demand ${demand}`, swap && `swap ${swap}`];
    const cards = this.selection.map(cardOf);
    this.#choose(
      joined([!options && `${seat}:`, "play", ...cards, ...named, this.calls && "call"], " "),
    );
  }

  catchOut() {
    const move = this.game.offer?.catch;
    if (move) this.#interject(move);
    else this.say(tr("page.table.nobody_to_catch"), "info");
  }

  cutIn() {
    const { offer, top, table } = this.game;
    if (this.sending) return;
    if (offer?.cut_in) {
      if (!this.selection.length) this.selection = asHeld([top]);
      this.play();
    } else if ((table?.you?.seats.length ?? 0) > 1)
      this.say(tr("page.table.why_no_cutting_in"), "info");
    else this.say(tr("page.table.how_to_cut_in"), "info");
  }

  challenge() {
    if (this.game.options && this.game.can_challenge) this.#choose("challenge");
    else this.#refuse("challenge");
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
    const late = this.game.offer?.call;
    if (late && !this.sending && !this.selection.length) return this.#interject(late);
    this.#calledTooLate = Boolean(this.#sent?.includes("play"));
    // Where a missed call must be caught, one that follows the play is still in time.
    if (this.#calledTooLate && this.game.rules.quick_moves.includes("catch")) return;
    if (this.#calledTooLate || !optionsOf(this.game)) return this.#refuseCall();
    this.#callArmed = !this.#callArmed;
    this.#hooks.onChange();
  }

  cancel() {
    this.selection = [];
    this.question = undefined;
    this.say("", "info");
  }

  /**
   * @param {string} move
   * @param {string} reason
   */
  suggest(move, reason) {
    const { cards, suit, demand, swap, call } = parseMove(move);
    this.selection = stillLegal(this.game, asHeld(cards));
    this.question = undefined;
    this.advised = { suit, demand: demand ?? "", swap };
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

  /**
   * A catch or a late call makes no other move stale, so the next one need not wait for its answer.
   * @param {string} move
   */
  async #interject(move) {
    if (this.sending || this.#isInterjecting) return;
    this.#isInterjecting = true;
    this.say("", "info");
    await this.#hooks.onMove(move).catch((error) => this.#showFailure(error));
    this.#isInterjecting = false;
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
      const late = this.game.offer?.call;
      if (this.#calledTooLate && late) await this.#hooks.onMove(late);
      else if (this.#calledTooLate) this.#refuseCall();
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
    const isRace = this.game.exposed !== null || this.game.open_to_cut_ins;
    const delay = isRace ? FORCED_MOVE_IN_A_RACE_MS : FORCED_MOVE_MS;
    if (this.#drawingOn) this.#timer = setTimeout(() => this.#send("draw"), NEXT_DRAW_MS);
    else if (forced) this.#timer = setTimeout(() => this.#send(forced), delay);
  }

  /**
   * Say why a choice is not allowed. Few are ever tried, so a table's server waits to be asked.
   * @param {string} choice A card, or a move without one.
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
    const lostRace = error instanceof RequestError && error.body?.code === "table.too_late";
    const kind = lostRace ? "info" : "refusal";
    this.note = { text: messageOf(error), kind, offline: isOffline(error) };
    this.#hooks.onChange();
  }

  #refuseCall() {
    const word = capitalised(this.callWord);
    this.say(tr("page.table.did_not_count", { word }), "refusal");
  }

  #notYourTurn() {
    const { turn, players } = this.game;
    return turn === null
      ? tr("page.table.round_over_sentence")
      : tr("page.table.name_turn", { name: players[turn] });
  }
}

/**
 * Why this seat has just had to draw, or what its challenge showed. It stays until they go on.
 * @param {Game} game
 * @param {LogEntry[]} news
 */
function explanation({ seat }, news) {
  const own = news.filter((entry) => entry.seat === seat || entry.other === seat);
  const isCostly = own.some(
    ({ kind, reason = "" }) => kind === "challenged" || ["finish", "penalty"].includes(reason),
  );
  const told = own.filter(({ kind }) =>
    ["missed_call", "caught", "challenged", "drew"].includes(kind),
  );
  return isCostly ? told.map(({ text }) => text).join(" ") : "";
}
