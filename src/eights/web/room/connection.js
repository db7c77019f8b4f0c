// A table's socket, which comes back by itself after a drop, a restart or a phone's sleep.

import { RequestError } from "../lib/http.js";
import { language } from "../lib/language.js";
import { tr } from "../lib/text.js";

const PING_EVERY_MS = 15_000;
const SILENCE_MS = 10_000;
const SLOW_ANSWER_MS = 1000;
const SILENCE_ON_WAKING_MS = 3000;
const LONGEST_RETRY_MS = 5000;
/** After these there is no use in trying again with the same token. */
export const CLOSED = { notMember: 4401, noTable: 4404, damaged: 4410 };

/**
 * @typedef {object} ConnectionHooks
 * @property {() => string | undefined} token
 * @property {(message: any) => void} onMessage
 * @property {(reason: string) => void} onDrop The reason is the server's, if it gave one.
 * @property {(code: number, reason: string) => void} onEnd
 */

export class Connection {
  /** @type {{ socket: WebSocket, listeners: AbortController } | null} */
  #current = null;
  /** @type {Map<number, { resolve(value?: unknown): void, reject(error: Error): void }>} */
  #awaited = new Map();
  #lastId = 0;
  #failures = 0;
  #retry = 0;
  #silence = 0;
  #awaitedSince = 0;
  #url;
  #hooks;

  /**
   * @param {string} path
   * @param {AbortSignal} signal Ends the connection for good.
   * @param {ConnectionHooks} hooks
   */
  constructor(path, signal, hooks) {
    this.#url = new URL(path, location.href).href.replace(/^http/, "ws");
    this.#hooks = hooks;
    const pings = setInterval(() => this.#ping(), PING_EVERY_MS);
    const wake = () => document.hidden || this.#wake();
    addEventListener("online", wake, { signal });
    document.addEventListener("visibilitychange", wake, { signal });
    signal.addEventListener("abort", () => {
      clearInterval(pings);
      this.close();
    });
  }

  /** Whether an action has gone unanswered for long enough that the player should be told. */
  get isSlow() {
    return this.#awaited.size > 0 && Date.now() - this.#awaitedSince > SLOW_ANSWER_MS;
  }

  open() {
    this.close();
    const socket = new WebSocket(this.#url);
    const listeners = new AbortController();
    const { signal } = listeners;
    this.#current = { socket, listeners };
    const hello = () => {
      const token = this.#hooks.token() ?? null;
      this.#write({ type: "hello", token, lang: language.code, lean: true });
    };
    socket.addEventListener("open", hello, { signal });
    socket.addEventListener("message", ({ data }) => this.#receive(JSON.parse(data)), { signal });
    socket.addEventListener("close", ({ code, reason }) => this.#lost(code, reason), { signal });
    this.#expectAnswer();
  }

  close() {
    clearTimeout(this.#retry);
    clearTimeout(this.#silence);
    this.#retry = this.#silence = 0;
    this.#current?.listeners.abort();
    this.#current?.socket.close();
    this.#current = null;
    const error = new RequestError(tr("page.room.connection_dropped"), 0);
    for (const { reject } of this.#awaited.values()) reject(error);
    this.#awaited.clear();
  }

  /**
   * Nothing is queued or repeated: by the time a connection is back, the table may have moved on.
   * @param {object} action
   * @returns {Promise<unknown>} Settled once the server has stored or refused it.
   */
  send(action) {
    return new Promise((resolve, reject) => {
      const id = ++this.#lastId;
      if (!this.#awaited.size) this.#awaitedSince = Date.now();
      if (this.#write({ ...action, id })) this.#awaited.set(id, { resolve, reject });
      else reject(new RequestError(tr("page.room.not_sent_as_there"), 0));
    });
  }

  #wake() {
    if (this.#retry) return this.open();
    if (this.#current?.socket.readyState !== WebSocket.OPEN) return;
    this.#expectAnswer(SILENCE_ON_WAKING_MS);
    this.#ping();
  }

  #ping() {
    this.#write({ type: "ping" });
  }

  /** @param {object} message */
  #write(message) {
    if (this.#current?.socket.readyState !== WebSocket.OPEN) return false;
    this.#current.socket.send(JSON.stringify(message));
    this.#expectAnswer();
    return true;
  }

  /** A dead socket can look open for minutes, so silence counts as a drop. */
  #expectAnswer(patience = SILENCE_MS) {
    this.#silence ||= setTimeout(() => this.#lost(0, ""), patience);
  }

  /** @param {any} message */
  #receive(message) {
    clearTimeout(this.#silence);
    this.#silence = this.#failures = 0;
    const awaited = this.#awaited.get(message.id);
    this.#awaited.delete(message.id);
    if (message.type === "done") awaited?.resolve();
    else if (message.type === "refused")
      awaited?.reject(new RequestError(message.detail, message.status, message));
    else this.#hooks.onMessage(message);
  }

  /**
   * @param {number} code
   * @param {string} reason
   */
  #lost(code, reason) {
    this.close();
    if (Object.values(CLOSED).includes(code)) return this.#hooks.onEnd(code, reason);
    // The jitter keeps a restarted server from getting everyone back in the same instant.
    const wait =
      Math.min(LONGEST_RETRY_MS, 400 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    this.#retry = setTimeout(() => this.open(), wait);
    this.#hooks.onDrop(code >= 4000 ? reason : "");
  }
}
