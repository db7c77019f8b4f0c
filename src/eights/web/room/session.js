// One visit to a table: its latest state, and the ways to act on it.

import { makeOnce, request, unanswered } from "../lib/http.js";
import { isMove } from "../lib/log.js";
import { tr } from "../lib/text.js";
import { withProfile } from "../player/account.js";
import { CLOSED, Connection } from "./connection.js";
import { forgetTable, keepToken, tokenFor } from "./tokens.js";

/** @import { Catalogue, LogEntry, State } from "../lib/protocol.js" */

/**
 * @typedef {object} SessionHooks
 * @property {(news: LogEntry[], isFresh: boolean) => void} onChange
 *   `isFresh` is true when the whole state was replaced.
 * @property {(seat: number, reaction: string) => void} onReaction
 * @property {(reason: string) => void} onUnseated
 * @property {(reason: string) => void} onGone
 */

export class Session {
  /** Set before the first `onChange`. */
  state = /** @type {State} */ (/** @type {unknown} */ (null));
  /** @type {string | null} Why there is no connection, while there is none. */
  trouble = null;
  /** @type {string | undefined} Set if a bot made the last move for a person. */
  movedBy;
  #changes = new EventTarget();
  #clockAhead = 0;
  #isJoining = false;
  /** @type {string | undefined} */
  #token;
  #connection;
  #hooks;

  /**
   * @param {string} id
   * @param {Catalogue} catalogue
   * @param {AbortSignal} signal
   * @param {SessionHooks} hooks
   */
  constructor(id, catalogue, signal, hooks) {
    this.id = id;
    this.catalogue = catalogue;
    this.#hooks = hooks;
    this.#connection = new Connection(`api/tables/${id}/socket`, signal, {
      token: () => (this.#token = tokenFor(id)),
      onMessage: (message) => this.#receive(message),
      onDrop: (reason) => {
        this.trouble = reason || tr("page.room.no_connection");
        this.#changed([], false);
      },
      onEnd: (code, reason) => this.#ended(code, reason),
    });
    // Another tab took a seat here.
    const followOtherTab = () =>
      tokenFor(id) && tokenFor(id) !== this.#token && this.#connection.open();
    addEventListener("storage", followOtherTab, { signal });
    this.#connection.open();
  }

  get isHost() {
    return Boolean(this.state.table.you?.host);
  }

  /** Nobody runs a rated game or a tournament's: its settings and seats are fixed while it is on. */
  get isRatedGame() {
    const { rated, tournament, stage } = this.state.table;
    return (rated || Boolean(tournament)) && stage === "playing";
  }

  get hasGameToLose() {
    const isInPlay = (/** @type {number} */ seat) => this.state.active.includes(seat);
    return Boolean(this.state) && this.isRatedGame && this.ownSeats.some(isInPlay);
  }

  get isWaitingForServer() {
    return this.#connection.isSlow;
  }

  /** False once the visitor has gone to another screen. */
  get isAtItsAddress() {
    return location.hash.startsWith(`#/t/${this.id}`);
  }

  get ownSeats() {
    return this.state.table.you?.seats ?? [];
  }

  get isAwaited() {
    return this.ownSeats.some((seat) => this.state.wait?.seats.includes(seat));
  }

  /** Whether this device may now stop waiting for someone else. */
  get canGoOn() {
    const isOther = this.ownSeats.length > 0 && !this.isAwaited;
    return isOther && this.secondsUntil(this.state.wait?.go_on_at) === 0;
  }

  /** @param {number | null | undefined} time On the server's clock. */
  secondsUntil(time) {
    return time ? Math.max(0, Math.ceil(time - Date.now() / 1000 - this.#clockAhead)) : null;
  }

  goOn() {
    return this.act("go_on", { version: this.state.version });
  }

  /**
   * @param {string} type
   * @param {object} [details]
   */
  act(type, details = {}) {
    return this.#connection.send({ type, ...details });
  }

  /**
   * @param {"GET" | "POST"} method
   * @param {string} route Below this table's own.
   * @param {object} [body]
   */
  request(method, route, body) {
    return request(method, `api/tables/${this.id}/${route}`, { body, token: this.#token });
  }

  /** @param {{ name: string, replace?: number, late?: boolean }} seat */
  async join(seat) {
    this.#isJoining = true;
    const take = async (/** @type {string | undefined} */ player_key) => {
      // A second tap, or another tab, may have got there first.
      if (tokenFor(this.id)) return;
      const body = { ...seat, player_key };
      keepToken(await makeOnce(this.#seatsPath, { body }, this.#seatsPath));
    };
    await withProfile(take).finally(() => (this.#isJoining = false));
    this.#connection.open();
  }

  /**
   * Seat a guest or a bot. Once the table shows the new seat, another tap means another.
   * @param {object} body
   */
  addSeat(body) {
    const purpose = JSON.stringify([this.id, body, this.state.table.seats.length]);
    return makeOnce(this.#seatsPath, { body, token: this.#token }, purpose);
  }

  get #seatsPath() {
    return `api/tables/${this.id}/seats`;
  }

  /** The server may have seated this device, and only its answer been lost. */
  #recoverSeat() {
    const seat = !this.#token && !this.#isJoining && unanswered(this.#seatsPath);
    if (seat) this.join(seat).catch(() => {});
  }

  async leave() {
    await this.request("POST", "actions", { type: "leave" });
    forgetTable(this.id);
  }

  /**
   * Draw now, and after every change until the dialog closes.
   * @param {HTMLDialogElement} dialog
   * @param {() => void} draw
   */
  keepCurrent(dialog, draw) {
    this.#changes.addEventListener("change", draw);
    dialog.addEventListener("close", () => this.#changes.removeEventListener("change", draw));
    draw();
  }

  /** @param {any} message */
  #receive(message) {
    this.#recoverSeat();
    if (message.now) this.#clockAhead = message.now - Date.now() / 1000;
    if (message.type === "reaction") this.#hooks.onReaction(message.seat, message.reaction);
    this.movedBy = message.by;
    if (message.type === "state") {
      // A deal that nobody has answered is news. Any other log that arrives whole is history.
      const { version, log = [] } = message.state;
      const isDeal = version !== this.state?.version && !log.some(isMove);
      this.state = message.state;
      this.trouble = null;
      this.#changed(isDeal ? log : [], true);
    } else if (message.type === "update") {
      const { set = {}, own = {}, results = [] } = message;
      const log = own.log ?? message.log ?? [];
      const { state } = this;
      this.state = {
        ...state,
        ...set,
        ...own.set,
        log: lastTwoRounds([...(state.log ?? []), ...log]),
        results: [...(state.results ?? []), ...results],
      };
      this.#changed(log, false);
    }
  }

  /**
   * @param {LogEntry[]} news
   * @param {boolean} isFresh
   */
  #changed(news, isFresh) {
    this.#hooks.onChange(news, isFresh);
    this.#changes.dispatchEvent(new Event("change"));
  }

  /**
   * @param {number} code
   * @param {string} reason
   */
  #ended(code, reason) {
    if (code !== CLOSED.notMember) return this.#hooks.onGone(reason);
    if (tokenFor(this.id) === this.#token) forgetTable(this.id);
    this.#hooks.onUnseated(reason);
    this.#connection.open();
  }
}

/** @param {LogEntry[]} log */
function lastTwoRounds(log) {
  const deals = [...log.keys()].filter((place) => log[place].kind === "dealt");
  return deals.length > 2 ? log.slice(deals[deals.length - 2]) : log;
}
