// `#/invited/<code>`, the owner's invitation to a server for members. It makes this device one.

import { save } from "../lib/storage.js";
import { ensureKey } from "../player/account.js";

/** @import { Route } from "../app.js" */

/**
 * @param {HTMLElement} _root
 * @param {Route} route
 */
export async function mount(_root, { parts: [code = ""], signal }) {
  save("invitation", code);
  await ensureKey();
  if (!signal.aborted) location.replace("#/");
}
