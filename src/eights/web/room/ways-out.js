// Leaving a rated game loses it, so every way out of one says so.

import { h } from "../lib/dom.js";
import { tr } from "../lib/text.js";
import { confirmed } from "../ui/dialog.js";
import { toast } from "../ui/notices.js";
import { homeLink } from "../ui/page.js";

/** @import { Session } from "./session.js" */

/** @param {Session} session */
const warning = ({ state }) =>
  tr("page.room.come_back_or_lose", { count: state.table.grace_seconds });

/** @param {Session} session */
export function guardedHomeLink(session) {
  const link = homeLink();
  link.addEventListener("click", async (event) => {
    if (!session.hasGameToLose) return;
    event.preventDefault();
    const title = tr("page.room.leave_the_table_sentence");
    if (await confirmed(title, warning(session), tr("page.common.leave"))) location.hash = "#/";
  });
  return link;
}

/**
 * For closing the page, and for the browser's Back, which a page cannot hold up.
 * @param {Session} session
 * @param {AbortSignal} signal Aborted when the visitor has left the screen.
 */
export function warnOnLeaving(session, signal) {
  const holdUp = (/** @type {Event} */ event) => session.hasGameToLose && event.preventDefault();
  addEventListener("beforeunload", holdUp, { signal });
  signal.addEventListener("abort", () => {
    // Later, or the next screen would sweep it away.
    if (session.hasGameToLose && !session.isAtItsAddress)
      setTimeout(() => toast(warning(session), "error"));
  });
}

/** @param {string} tournament */
export const wayBack = (tournament) =>
  h(
    "a",
    { class: "button primary", href: `#/tournament/${tournament}` },
    tr("page.room.back_to_tournament"),
  );
