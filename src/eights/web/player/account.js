// This device's profile: its secret key, and keeping its tables, name and house rules in step.

import { rulesEvents } from "../lib/house-rules.js";
import { RequestError, makeOnce, request } from "../lib/http.js";
import { prefer, preferences } from "../lib/preferences.js";
import { load, save } from "../lib/storage.js";
import { fetchSummaries } from "../room/summaries.js";
import { allTokens, forgetTable, keepToken, tokenFor } from "../room/tokens.js";
import { defaultName, ownName } from "../ui/own-name.js";
import { sendRules, takeRules } from "./rules-sync.js";

/** @import { Synced } from "./rules-sync.js" */

/**
 * @typedef {object} Account
 * @property {string} key
 * @property {string} name As the server had it at the last sync. Empty before the first.
 * @property {Synced} rules
 * @property {string[]} tables Those that the server is known to have.
 */

const SEND_AFTER_MS = 400;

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
  const key = playerKey();
  return request(method, path, { body, token: key }).catch((error) => {
    if (isDeleted(error) && key === playerKey()) forgetProfile();
    throw error;
  });
}

/** @param {unknown} error */
export const isDeleted = (error) =>
  error instanceof RequestError && error.body?.code === "player.unknown";

/** @type {Promise<string> | null} */
let making = null;

/** The key, of a new profile if there is none yet. */
export async function ensureKey() {
  await firstSync;
  const make = async () => {
    const name = ownName(0);
    const body = { name, invitation: load("invitation", null) };
    const { key } = await makeOnce("api/players", { body }, "profile");
    save("account", { key, name, rules: {}, tables: [] });
    return key;
  };
  return playerKey() ?? (making ??= make().finally(() => (making = null)));
}

/**
 * Take a seat with the key, or with a new one if the profile has been deleted on another device.
 * @template Result
 * @param {(key: string | undefined) => Promise<Result>} take
 */
export async function withProfile(take) {
  // A game needs no profile, so a refusal to make one does not stop it.
  const attempt = async () => take(await ensureKey().catch(() => undefined));
  return attempt().catch((error) => {
    if (!isDeleted(error)) throw error;
    forgetProfile();
    return attempt();
  });
}

/**
 * Make a key this device's, in place of any other. Its own seats and house rules come along.
 * @param {string} [key] Without one, the key that the server's cookie holds.
 */
export async function signIn(key) {
  const session = await request("POST", "api/me/session", { token: key });
  if (session.key === playerKey()) return;
  signOut();
  save("account", { key: session.key, name: "", rules: {}, tables: [] });
}

/** The profile is gone, so its name goes from this device too. */
export function forgetProfile() {
  if (preferences().name === account()?.name) prefer({ name: "" });
  signOut();
}

function signOut() {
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
      if (error instanceof RequestError && error.status === 401) forgetProfile();
    }));
}

/**
 * One at a time, since each starts from what the last one stored.
 * @template Result
 * @param {() => Promise<Result>} work
 */
function inTurn(work) {
  const done = syncing.then(work, work);
  syncing = done;
  return done;
}

/** @returns {Promise<any>} The profile, or null if this device has none. */
export function syncProfile() {
  return inTurn(sync).catch((error) => (isDeleted(error) ? null : Promise.reject(error)));
}

/** Send each change of the name or the house rules soon, and at once if the page is closing. */
export function keepProfileInStep() {
  let timer = 0;
  // A later sync tries again.
  const send = () => inTurn(sendChanges).catch(() => {});
  rulesEvents.addEventListener("change", () => {
    clearTimeout(timer);
    timer = setTimeout(send, SEND_AFTER_MS);
  });
  addEventListener("hashchange", send);
  document.addEventListener("visibilitychange", send);
}

async function sendChanges() {
  const before = account();
  if (!before) return;
  const [name, rules] = await Promise.all([
    sendName(before.name),
    sendRules(before.rules, before.key),
  ]);
  if (playerKey() === before.key) save("account", { ...before, name, rules });
}

async function sync() {
  await sendChanges();
  const before = account();
  if (!before) return null;
  const profile = await asPlayer("GET", "api/me");
  const tables = await syncTables(before, profile.tables);
  if (playerKey() !== before.key) return null;
  const { name } = profile;
  const isNameless = name === defaultName(0);
  // On signing in to a profile that has no name, this device's name stays and becomes its name.
  if (name !== before.name && (before.name || !isNameless))
    prefer({ name: isNameless ? "" : name });
  save("account", { key: before.key, name, rules: takeRules(before.rules, profile.rules), tables });
  return profile;
}

/**
 * A name that has been cleared is a change too.
 * @param {string} before
 */
async function sendName(before) {
  const name = ownName(0);
  if (!before || name === before) return before;
  // A name that the server refuses stays this device's own.
  const changed = await asPlayer("PATCH", "api/me", { name }).catch(() => null);
  return changed?.name ?? before;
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
