// Bringing a profile to this device, by its private link `#/p/<key>` or by its recovery code.

import { request } from "../lib/http.js";
import { tr } from "../lib/text.js";
import { confirmed } from "../ui/dialog.js";
import { playerKey, signIn, syncProfile } from "./account.js";

/** @import { Route } from "../app.js" */

/**
 * @param {HTMLElement} _root
 * @param {Route} route
 */
export async function mount(_root, { parts: [key = ""], signal }) {
  await useKey(key);
  // Replacing the address keeps the key out of the Back button's history.
  if (!signal.aborted) location.replace("#/profile");
}

/** @param {string} typed */
export async function useKey(typed) {
  const key = typed.replace(/[^0-9a-z]/gi, "").toLowerCase();
  if (!key) throw new Error(tr("Type the recovery code from your other device."));
  if (key === playerKey()) return;
  // Anyone can send such a link, and this device's games would then count as theirs.
  const { name } = await request("GET", "api/me", { token: key });
  const consequence = playerKey()
    ? tr(
        "It takes the place of the profile on this device. To get that one back, you need its recovery code.",
      )
    : tr(
        "This device's games and house rules will belong to it. Use only a profile that is your own.",
      );
  const title = tr("Use the profile of {name:player}?", { name });
  if (!(await confirmed(title, consequence, tr("Use it")))) return;
  await signIn(key);
  await syncProfile();
}
