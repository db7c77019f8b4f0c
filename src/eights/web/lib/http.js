// JSON requests to the server. Paths are relative, so the page works under any sub-path.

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
  const response = await fetch(path, {
    method,
    body: isFile ? body : JSON.stringify(body),
    headers: {
      ...(body !== undefined && !isFile && { "Content-Type": "application/json" }),
      ...(token && { Authorization: `Bearer ${token}` }),
    },
    signal: signal ?? AbortSignal.timeout(TIMEOUT_MS),
  }).catch((error) => {
    if (signal?.aborted) throw error;
    throw new RequestError("The server cannot be reached. Check your connection.", 0);
  });
  if (response.ok) return response;
  // A proxy in front of a server that is down answers with a page of its own.
  const answer = await response.json().catch(() => null);
  const message = answer?.detail ?? `The server is not answering (error ${response.status}).`;
  throw new RequestError(message, response.status, answer);
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
