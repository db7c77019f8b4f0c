// Bringing a profile to this device, by its private link `#/p/<key>` or by its recovery code.

import { request } from "../lib/http.js";
import { tr } from "../lib/text.js";
import { confirmed } from "../ui/dialog.js";
import { isDeleted, playerKey, signIn, syncProfile } from "./account.js";

/** @import { Route } from "../app.js" */

/**
 * @param {HTMLElement} _root
 * @param {Route} route
 */
export async function mount(_root, { parts: [key = "", goal], signal }) {
  await useKey(key);
  // Replacing the address keeps the key out of the Back button's history.
  if (!signal.aborted) location.replace(goal === "home" ? "#/" : "#/profile");
}

/** @param {string} typed */
export async function useKey(typed) {
  const key = typed.replace(/[^0-9a-z]/gi, "").toLowerCase();
  if (!key) throw new Error(tr("page.player.type_recovery_code"));
  if (key === playerKey()) return;
  // Anyone can send such a link, and this device's games would then count as theirs.
  const { name } = await request("GET", "api/me", { token: key }).catch((error) => {
    throw isDeleted(error) ? new Error(tr("page.player.no_profile_has_code")) : error;
  });
  const consequence = playerKey()
    ? tr("page.player.takes_place_profile")
    : tr("page.player.devices_games_house_rules");
  const title = tr("page.player.use_profile_name", { name });
  if (!(await confirmed(title, consequence, tr("page.player.use_it")))) return;
  await signIn(key);
  await syncProfile();
}
