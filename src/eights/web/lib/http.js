// JSON requests to the server. Paths are relative, so the page works under any sub-path.

import { language } from "./language.js";
import { load, save } from "./storage.js";
import { tr } from "./text.js";

const TIMEOUT_MS = 25_000;
const RETRY_AFTER_MS = [500, 1500];
const KEEP_UNANSWERED_MS = 24 * 3600 * 1000;

/** A failed request, with a sentence for the player. `status` is 0 if no answer came. */
export class RequestError extends Error {
  /**
   * @param {string} message
   * @param {number} status
   * @param {any} [body]
   */
  constructor(message, status, body) {
    super(message);
    this.status = status;
    this.body = body;
  }
}

/**
 * The answer's JSON, or null if it has none.
 * @param {Parameters<typeof send>} details
 * @returns {Promise<any>}
 */
export async function request(...details) {
  return (await send(...details)).json().catch(() => null);
}

/** @typedef {{ purpose: string, key: string, body: any, sentAt: number }} Unanswered */

/** @returns {Unanswered[]} */
const allUnanswered = () =>
  load("unanswered", /** @type {Unanswered[]} */ ([])).filter(
    ({ sentAt }) => Date.now() - sentAt < KEEP_UNANSWERED_MS,
  );

/**
 * The body of a request of `makeOnce` that may or may not have been done.
 * @param {string} purpose
 */
export const unanswered = (purpose) =>
  allUnanswered().find((each) => each.purpose === purpose)?.body;

/**
 * Post a request that makes something. Until one is answered, all requests with its purpose share
 * an idempotency key, in any tab and after a reload, so the server makes the thing only once.
 * @param {string} path
 * @param {{ body: object, token?: string }} options
 * @param {string} purpose
 */
export async function makeOnce(path, options, purpose) {
  const others = () => allUnanswered().filter((each) => each.purpose !== purpose);
  const key = allUnanswered().find((each) => each.purpose === purpose)?.key ?? randomKey();
  save("unanswered", [...others(), { purpose, key, body: options.body, sentAt: Date.now() }]);
  for (let tries = 0; ; tries++) {
    try {
      const made = await request("POST", path, { ...options, idempotencyKey: key });
      if (!made) throw unreachable();
      save("unanswered", others());
      return made;
    } catch (error) {
      const isRefused = error instanceof RequestError && error.status && error.status < 500;
      if (isRefused && error.status !== 429) save("unanswered", others());
      if (isRefused || tries === RETRY_AFTER_MS.length) throw error;
      await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER_MS[tries]));
    }
  }
}

const randomKey = () => crypto.getRandomValues(new Uint32Array(5)).join("-");

const unreachable = () => new RequestError(tr("page.common.server_cannot_reached"), 0);

/**
 * The response, unread, unless it is a refusal.
 * @param {"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} method
 * @param {string} path Such as "api/tables", with no leading slash.
 * @param {object} [options]
 * @param {unknown} [options.body] A file goes as it is, and anything else as JSON.
 * @param {string} [options.token]
 * @param {string} [options.idempotencyKey]
 * @param {boolean} [options.keepalive] The request outlasts the page.
 * @param {AbortSignal} [options.signal]
 */
export async function send(method, path, { body, token, idempotencyKey, keepalive, signal } = {}) {
  const isFile = body instanceof Blob;
  const url = new URL(path, location.href);
  url.searchParams.set("lang", language.code);
  const response = await fetch(url, {
    method,
    keepalive,
    body: isFile ? body : JSON.stringify(body),
    headers: {
      ...(body !== undefined && !isFile && { "Content-Type": "application/json" }),
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(idempotencyKey && { "Idempotency-Key": idempotencyKey }),
    },
    signal: signal ?? AbortSignal.timeout(TIMEOUT_MS),
  }).catch((error) => {
    if (signal?.aborted) throw error;
    throw unreachable();
  });
  if (response.ok) return response;
  // A proxy in front of a server that is down answers with a page of its own.
  const answer = await response.json().catch(() => null);
  const message =
    answer?.detail ?? tr("page.common.server_not_answering_error", { status: response.status });
  throw new RequestError(message, response.status, answer);
}

/**
 * Whether the error only says that there was no connection, which is untrue once it is back.
 * @param {unknown} error
 */
export function isOffline(error) {
  return error instanceof RequestError && error.status === 0;
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
