// JSON requests to the server. Paths are relative, so the page works under any sub-path.

import { language } from "./language.js";
import { tr } from "./text.js";

const TIMEOUT_MS = 25_000;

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

/**
 * The response, unread, unless it is a refusal.
 * @param {"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} method
 * @param {string} path Such as "api/tables", with no leading slash.
 * @param {{ body?: unknown, token?: string, signal?: AbortSignal }} [options]
 *   A body that is a file goes as it is.
 */
export async function send(method, path, { body, token, signal } = {}) {
  const isFile = body instanceof Blob;
  const url = new URL(path, location.href);
  url.searchParams.set("lang", language.code);
  const response = await fetch(url, {
    method,
    body: isFile ? body : JSON.stringify(body),
    headers: {
      ...(body !== undefined && !isFile && { "Content-Type": "application/json" }),
      ...(token && { Authorization: `Bearer ${token}` }),
    },
    signal: signal ?? AbortSignal.timeout(TIMEOUT_MS),
  }).catch((error) => {
    if (signal?.aborted) throw error;
    throw new RequestError(tr("page.common.server_cannot_reached"), 0);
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
