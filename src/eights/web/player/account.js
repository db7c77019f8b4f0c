// This device's profile: its secret key, and keeping its tables, name and house rules in step.

import { forgetRules, keepRules, keptRules } from "../lib/house-rules.js";
import { RequestError, request } from "../lib/http.js";
import { prefer, preferences } from "../lib/preferences.js";
import { load, save } from "../lib/storage.js";
import { fetchSummaries } from "../room/summaries.js";
import { allTokens, forgetTable, keepToken, tokenFor } from "../room/tokens.js";
import { defaultName, ownName } from "../ui/own-name.js";

/**
 * @typedef {object} Account
 * @property {string} key
 * @property {string} name As the server had it at the last sync.
 * @property {Record<string, string>} rules The JSON of each house rule at the last sync.
 * @property {string[]} tables Those that the server is known to have.
 */

/** @returns {Account | null} */
const account = () => load("account", null);

export const playerKey = () => account()?.key;

/**
 * A request about this device's own profile.
 * @param {Parameters<typeof request>[0]} method
 * @param {string} path
 * @param {object} [body]
 */
export function asPlayer(method, path, body) {
  return request(method, path, { body, token: playerKey() });
}

/** @type {Promise<string> | null} */
let making = null;

/** The key, of a new profile if there is none yet. */
export async function ensureKey() {
  await firstSync;
  const make = async () => {
    const name = ownName(0);
    const { key } = await request("POST", "api/players", { body: { name } });
    save("account", { key, name, rules: {}, tables: [] });
    return key;
  };
  return playerKey() ?? (making ??= make().finally(() => (making = null)));
}

/** The key to take a seat with. A game needs no profile, so a refusal does not stop one. */
export const keyForSeat = () => ensureKey().catch(() => undefined);

/**
 * Make a key this device's, in place of any other. Its own seats and house rules come along.
 * @param {string} [key] Without one, the key that the server's cookie holds.
 */
export async function signIn(key) {
  const session = await request("POST", "api/me/session", { token: key });
  if (session.key === playerKey()) return;
  signOut();
  save("account", { key: session.key, name: preferences().name, rules: {}, tables: [] });
}

export function signOut() {
  for (const { table, token } of allTokens()) if (token === playerKey()) forgetTable(table);
  save("account", null);
}

/** @type {Promise<unknown>} */
let syncing = Promise.resolve();
/** @type {Promise<unknown> | undefined} */
let firstSync;

/** Once for each load of the page. It finds the key again if the browser has cleared it. */
export function restoreProfile() {
  return (firstSync ??= signIn(playerKey())
    .then(syncProfile)
    .catch((error) => {
      // After any other failure the page plays on, and the next sync catches up.
      if (error instanceof RequestError && error.status === 401) signOut();
    }));
}

/** @returns {Promise<any>} The profile, or null if this device has none. */
export function syncProfile() {
  return (syncing = syncing.then(sync, sync));
}

/** Sync, if the name or the house rules on this device have changed. */
export async function sendChanges() {
  const synced = account();
  if (!synced) return;
  const rules = rulesById();
  const hasChanged =
    (preferences().name || synced.name) !== synced.name ||
    [...rules.keys(), ...Object.keys(synced.rules)].some(
      (id) => rules.get(id) !== synced.rules[id],
    );
  if (hasChanged) await syncProfile();
}

const rulesById = () => new Map(keptRules().map(({ id, rules }) => [id, JSON.stringify(rules)]));

async function sync() {
  const before = account();
  if (!before) return null;
  const profile = await asPlayer("GET", "api/me");
  const [name, rules, tables] = await Promise.all([
    syncName(before.name, profile.name),
    syncRules(before.rules, profile.rules),
    syncTables(before, profile.tables),
  ]);
  if (playerKey() === before.key) save("account", { key: before.key, name, rules, tables });
  return { ...profile, name };
}

/**
 * @param {string} before
 * @param {string} theirs
 */
async function syncName(before, theirs) {
  const own = preferences().name;
  if (own && own !== before && own !== theirs) {
    // A name that the server refuses stays this device's own.
    const changed = await asPlayer("PATCH", "api/me", { name: own }).catch(() => null);
    return changed?.name ?? theirs;
  }
  if (theirs !== before && theirs !== defaultName(0)) prefer({ name: theirs });
  return theirs;
}

/**
 * A change made here since the last sync goes to the server. Any other comes from it.
 * @param {Account["rules"]} before
 * @param {Record<string, object>} theirs
 */
async function syncRules(before, theirs) {
  /** @type {Record<string, string | undefined>} */
  const after = { ...before };
  for (const id of new Set([...rulesById().keys(), ...Object.keys({ ...before, ...theirs })])) {
    const [own, path] = [rulesById().get(id), `api/me/rules/${encodeURIComponent(id)}`];
    if (own !== before[id]) {
      const sent = own
        ? asPlayer("PUT", path, { value: JSON.parse(own) })
        : asPlayer("DELETE", path);
      // Rules past the server's limits stay on this device.
      await sent.then(
        () => (after[id] = own),
        () => {},
      );
    } else if (own !== JSON.stringify(theirs[id])) {
      if (theirs[id]) keepRules(theirs[id], id);
      else forgetRules(id);
      after[id] = rulesById().get(id);
    }
  }
  return after;
}

/**
 * The key also serves as the token of each of the profile's seats.
 * @param {Account} before
 * @param {string[]} theirs
 */
async function syncTables({ key, tables: known }, theirs) {
  const unsent = allTokens().filter(({ table }) => ![...theirs, ...known].includes(table));
  if (unsent.length) await asPlayer("POST", "api/me/tables", { tables: unsent });
  const unseen = theirs.filter((table) => !tokenFor(table) && !known.includes(table));
  const open = await fetchSummaries(unseen.map((table) => ({ table, token: key })));
  for (const { table } of open.toReversed()) keepToken({ table, token: key });
  return [...new Set([...theirs, ...allTokens().map(({ table }) => table)])];
}
