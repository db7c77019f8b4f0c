// For someone who has left a table to review its game: the way back, and news of a rematch.
// They stay connected, so the table waits for them as it does for anyone who is there.

import { h, set } from "../lib/dom.js";
import { tr } from "../lib/text.js";
import { loadCatalogue } from "../setup/games.js";
import { Countdown } from "./countdown.js";
import { Session } from "./session.js";
import { tokenFor } from "./tokens.js";

const TICK_MS = 250;

/**
 * A bar for the top of the page, or null if this browser has no seat at the table.
 * @param {string} table
 * @param {AbortSignal} signal
 */
export function wayBack(table, signal) {
  if (!tokenFor(table)) return null;
  const status = h("p", { role: "status" });
  const countdown = new Countdown();
  const link = h("a", { class: "button", href: `#/t/${table}` }, tr("page.room.back_table"));
  const element = h(
    "aside",
    { class: "way-back", "aria-label": tr("page.room.your_table") },
    status,
    countdown.element,
    link,
  );

  /** @param {Session} session */
  function show(session) {
    const text = session.state && session.ownSeats.length ? newsOf(session) : "";
    if (text !== status.textContent) status.textContent = text;
    countdown.show(
      text && session.isAwaited ? session.secondsUntil(session.state.wait?.deadline) : null,
    );
    set(element, { "data-urgent": Boolean(text) });
    link.classList.toggle("primary", Boolean(text));
  }

  async function follow() {
    const catalogue = await loadCatalogue();
    if (signal.aborted) return;
    const ignore = () => {};
    const hooks = { onChange: ignore, onReaction: ignore, onUnseated: ignore, onGone: ignore };
    const session = new Session(table, catalogue, signal, hooks);
    const ticks = setInterval(() => show(session), TICK_MS);
    signal.addEventListener("abort", () => clearInterval(ticks));
  }

  // With no answer nothing is known, so nothing is said.
  follow().catch(() => {});
  return element;
}

/** @param {Session} session */
function newsOf({ state: { table, options } }) {
  if (table.stage === "lobby") return tr("page.room.host_setting_up_another");
  if (table.stage === "playing")
    return options ? tr("page.room.game_on_your_turn") : tr("page.room.game_on_you_in");
  return table.seats.some(({ ready }) => ready) ? tr("page.room.someone_asked_for_rematch") : "";
}
