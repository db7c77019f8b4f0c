// A record and what the server makes of it: its steps, a page at a time, and its review.

import { request, send } from "../../lib/http.js";
import { tr } from "../../lib/text.js";
import { API } from "../parts.js";

/**
 * @typedef {object} Step The position after a deal, which is move 0, or after a move.
 * @property {number} round
 * @property {number} move
 * @property {string[][]} hands
 * @property {number[]} active
 * @property {boolean[]} called
 * @property {string} top
 * @property {string | null} named
 * @property {number} stock
 * @property {number | null} turn
 * @property {number} direction
 * @property {number} debt
 * @property {boolean} anything
 * @property {boolean} halted
 * @property {number[]} levels
 * @property {string | null} demand
 * @property {number[]} waits
 * @property {number[]} out
 * @property {number[]} scores
 * @property {string[]} lines
 * @property {string[]} spoken
 * @property {string[]} reckoning
 *
 * @typedef {object} Outline
 * @property {import("../../lib/protocol.js").Rules} rules
 * @property {string[]} players
 * @property {boolean[]} bots
 * @property {number[]} moves How many each round has.
 * @property {string | null} verdict
 * @property {string | null} code Null if the game is too long for a link.
 * @property {Step[]} steps
 *
 * @typedef {object} Mistake
 * @property {number} round
 * @property {number} move
 * @property {number} seat
 * @property {string} played In words.
 * @property {string} best In words.
 * @property {string} spoken The better move for a screen reader.
 * @property {string[]} cards Those of the better move.
 * @property {number} loss The chance of winning the game that was given up,
 * @property {number} round_loss and of winning the round.
 * @property {{ move: string, spoken: string, good: boolean }[]} retries
 * @property {string} reason
 *
 * @typedef {{ round: number, move: number, chances: number[] }} Chances
 * @typedef {{ chances: Chances[], accuracy: (number | null)[], mistakes: Mistake[] }} Review
 */

export class Recording {
  /**
   * @param {Blob} file
   * @param {AbortSignal} signal
   */
  static async open(file, signal) {
    return new Recording(file, await fetchPage(file, 0, signal), signal);
  }

  /**
   * @param {Blob} file
   * @param {Outline} outline
   * @param {AbortSignal} signal
   */
  constructor(file, outline, signal) {
    this.file = file;
    this.outline = outline;
    this.signal = signal;
    this.pages = new Map([[0, Promise.resolve(outline)]]);
    this.length = 0;
    /** The index of each round's deal. */
    this.deals = outline.moves.map((moves) => {
      const deal = this.length;
      this.length += moves + 1;
      return deal;
    });
  }

  /** @param {{ round: number, move: number }} place */
  indexOf({ round, move }) {
    return this.deals[round - 1] + move;
  }

  /** @param {number} index */
  has(index) {
    return this.pages.has(this.#pageStart(index));
  }

  /** @param {number} index */
  #pageStart(index) {
    return index - (index % this.outline.steps.length);
  }

  /** @param {number} index */
  async step(index) {
    const start = this.#pageStart(index);
    const page = this.pages.get(start) ?? fetchPage(this.file, start, this.signal);
    this.pages.set(start, page);
    page.catch(() => this.pages.delete(start));
    return (await page).steps[index - start];
  }

  /**
   * @param {(done: number, total: number) => void} onProgress
   * @param {AbortSignal} signal
   * @returns {Promise<Review>}
   */
  async review(onProgress, signal) {
    const response = await send("POST", `${API}/review`, { body: this.file, signal });
    for await (const line of linesOf(response)) {
      const news = JSON.parse(line);
      if (news.detail) throw new Error(news.detail);
      if (news.mistakes) return news;
      onProgress(news.done, news.total);
    }
    throw new Error(tr("page.replay.connection_lost_before_review"));
  }
}

/**
 * @param {Blob} file
 * @param {number} start
 * @param {AbortSignal} signal
 * @returns {Promise<Outline>}
 */
function fetchPage(file, start, signal) {
  return request("POST", `${API}/replay?start=${start}`, { body: file, signal });
}

/**
 * The whole lines that arrive before the response ends or breaks off.
 * @param {Response} response
 */
async function* linesOf({ body }) {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (;;) {
    const chunk = await reader?.read().catch(() => null);
    if (!chunk || chunk.done) return;
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    yield* lines;
  }
}
