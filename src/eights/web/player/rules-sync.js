// Keeping this device's house rules and the profile's in step.

import { forgetRules, keepRules, keptRules } from "../lib/house-rules.js";
import { RequestError, request } from "../lib/http.js";
import { tr } from "../lib/text.js";
import { toast } from "../ui/notices.js";

/** @typedef {Record<string, string | undefined>} Synced The JSON of each, as last sent or taken. */

const rulesById = () => new Map(keptRules().map(({ id, rules }) => [id, JSON.stringify(rules)]));

/**
 * Send what has changed here. The server lays each change over what other devices have saved.
 * @param {Synced} before
 * @param {string} token
 * @returns {Promise<Synced>}
 */
export async function sendRules(before, token) {
  const [own, after] = [rulesById(), { ...before }];
  const ids = new Set([...own.keys(), ...Object.keys(before)]);
  const changed = [...ids].filter((id) => own.get(id) !== before[id]);
  const sending = changed.map(async (id) => {
    after[id] = await send(id, own.get(id), before[id], token);
  });
  // Rules that the server did not take stay on this device, and are sent again next time.
  await Promise.allSettled(sending);
  return after;
}

/**
 * Take in the profile's rules, except where there is a change here that has not been sent.
 * @param {Synced} before
 * @param {Record<string, object>} theirs
 * @returns {Synced}
 */
export function takeRules(before, theirs) {
  const after = { ...before };
  for (const id of Object.keys({ ...before, ...theirs })) {
    const own = rulesById().get(id);
    if (own !== before[id] || own === JSON.stringify(theirs[id])) continue;
    if (theirs[id]) keepRules(theirs[id], id);
    else forgetRules(id);
    after[id] = rulesById().get(id);
  }
  return after;
}

/**
 * @param {string} id
 * @param {string | undefined} own
 * @param {string | undefined} base What `own` was made from.
 * @param {string} token
 * @returns {Promise<string | undefined>} What later changes are made from.
 */
async function send(id, own, base, token) {
  const path = `api/me/rules/${encodeURIComponent(id)}`;
  const options = { token, keepalive: document.hidden };
  if (!own) return request("DELETE", path, options).then(() => undefined);
  const body = { value: JSON.parse(own), base: base && JSON.parse(base) };
  try {
    const { value, combined } = await request("PUT", path, { ...options, body });
    if (!combined || rulesById().get(id) !== own) return own;
    keepRules(value, id);
  } catch (error) {
    if (!(error instanceof RequestError && error.body?.code === "player.rules_clash")) throw error;
    // This device's become a copy. The next sync brings the other device's under the old id.
    keepRules(keptRules().find((kept) => kept.id === id)?.rules ?? body.value);
  }
  toast(tr("page.common.rules_combined", { name: body.value.name }));
  return rulesById().get(id);
}
