// The owner's key on this device, and requests made with it.

import { request } from "../lib/http.js";
import { linkTo } from "../lib/share.js";
import { load } from "../lib/storage.js";

export const ownerKey = () => load("owner-key", "");

/**
 * Links in the answer are made for other people's devices.
 * @param {Parameters<typeof request>[0]} method
 * @param {string} path Below "api/owner/".
 * @param {{ body?: object, query?: Record<string, string> }} [details]
 */
export function asOwner(method, path, { body, query } = {}) {
  const search = new URLSearchParams({ base: linkTo(""), ...query });
  return request(method, `api/owner/${path}?${search}`, { body, token: ownerKey() });
}
