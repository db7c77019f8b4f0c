// For someone who has left a table to review its game: the way back, and news of a rematch.

import { h, set } from "../lib/dom.js";
import { tr } from "../lib/text.js";
import { fetchSummaries } from "./summaries.js";
import { tokenFor } from "./tokens.js";

/** @import { Summary } from "./summaries.js" */

const CHECK_EVERY_MS = 2500;

/**
 * A bar for the top of the page, or null if this browser has no seat at the table.
 * @param {string} table
 * @param {AbortSignal} signal
 */
export function wayBack(table, signal) {
  const token = tokenFor(table);
  if (!token) return null;
  const status = h("p", { role: "status" });
  const link = h("a", { class: "button", href: `#/t/${table}` }, tr("page.room.back_table"));
  const element = h(
    "aside",
    { class: "way-back", "aria-label": tr("page.room.your_table") },
    status,
    link,
  );
  const check = async () => {
    // With no answer nothing is known, so nothing is said until the next check.
    const [summary] = await fetchSummaries([{ table, token }]).catch(() => []);
    const text = summary ? newsOf(summary) : "";
    if (text !== status.textContent) status.textContent = text;
    set(element, { "data-urgent": Boolean(text) });
    link.classList.toggle("primary", Boolean(text));
  };
  const checks = setInterval(check, CHECK_EVERY_MS);
  signal.addEventListener("abort", () => clearInterval(checks));
  check();
  return element;
}

/** @param {Summary} summary */
function newsOf({ stage, rematch, your_turn }) {
  if (stage === "lobby") return tr("page.room.host_setting_up_another");
  if (stage === "finished") return rematch ? tr("page.room.someone_asked_for_rematch") : "";
  return your_turn ? tr("page.room.game_on_your_turn") : tr("page.room.game_on_you_in");
}
