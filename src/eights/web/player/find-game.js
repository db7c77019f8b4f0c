// The screen at `#/find`: wait for strangers who want the same game, and play them for a rating.

import { fill, h } from "../lib/dom.js";
import { messageOf } from "../lib/http.js";
import { joined, tr } from "../lib/text.js";
import { startGame } from "../room/create.js";
import { keepToken } from "../room/tokens.js";
import { lastPreset, loadCatalogue, presetChoices, rulesOf } from "../setup/games.js";
import { lastSetup } from "../setup/last-setup.js";
import { button, field, form, select } from "../ui/controls.js";
import { nameField } from "../ui/own-name.js";
import { page, panel } from "../ui/page.js";
import { asPlayer, ensureKey, syncProfile } from "./account.js";

/** @import { Route } from "../app.js" */

// The server keeps an ask until it has news. This is the least time from one to the next.
const ASK_EVERY_MS = 1000;
const OFFER_BOTS_AFTER_SECONDS = 20;
// Every preset seats this many, and larger tables would seldom fill.
const SIZES = ["2", "3", "4"];

/**
 * @param {HTMLElement} root
 * @param {Route} route
 */
export async function mount(root, { signal }) {
  const catalogue = await loadCatalogue();
  // The search is kept in the history's entry, so that it goes on after a reload.
  /** @type {{ preset: string, players: number } | undefined} */
  const resumed = history.state?.search;
  const preset = resumed?.preset ?? lastPreset(catalogue).preset;
  const game = select(presetChoices(catalogue), preset, () => {});
  const size = select(
    SIZES.map((count) => [count, count]),
    String(resumed?.players ?? SIZES[0]),
    () => {},
  );
  const choices = form(
    "stack",
    nameField(),
    h(
      "div",
      { class: "row even" },
      field(tr("page.common.game"), game),
      field(tr("page.common.players"), size),
    ),
    h("small", {}, tr("page.player.game_rated")),
    button(tr("page.player.look_for_players"), start, { kind: "primary large", type: "submit" }),
  );
  const status = h("p", { role: "status" });
  const waited = h("small", { role: "timer" });
  const bots = button(tr("page.player.play_bots_instead"), playBots, {
    kind: "primary",
    icon: "bot",
  });
  const cancel = button(tr("page.common.cancel"), stop);
  const waiting = h(
    "div",
    { class: "stack", hidden: true },
    h("progress", { "aria-label": tr("page.player.looking_for_players") }),
    waited,
    bots,
    cancel,
  );
  const wanted = () => ({ preset: game.value, players: Number(size.value) });
  let isLooking = false;
  let nextAsk = 0;
  let clock = 0;
  /** @type {Promise<unknown>} */
  let asking = Promise.resolve();

  /** @param {boolean} isWaiting */
  function showWaiting(isWaiting) {
    [choices.hidden, waiting.hidden, bots.hidden] = [isWaiting, !isWaiting, true];
    status.textContent = waited.textContent = "";
    (isWaiting ? cancel : game).focus();
  }

  async function start() {
    await syncProfile();
    await ensureKey();
    if (signal.aborted) return;
    isLooking = true;
    history.replaceState({ search: wanted() }, "");
    showWaiting(true);
    asking = ask(false);
  }

  /** @param {boolean} isCurrent The screen shows the status, so the ask can wait for news. */
  async function ask(isCurrent) {
    const path = isCurrent ? "api/queue?wait=true" : "api/queue";
    const [began, body] = [performance.now(), { ...wanted(), brings_salt: true }];
    try {
      const answer = await asPlayer("POST", path, body);
      if (!isLooking || sitDown(answer)) return;
      const others = answer.waiting - 1;
      say(
        joined(
          [
            tr("page.player.looking_for_players"),
            others > 0 && tr("page.player.count_others_waiting", { count: others }),
          ],
          " ",
        ),
      );
      showWaited(Math.round(answer.waited));
      isCurrent = true;
    } catch (error) {
      if (!isLooking) return;
      if (!mayPass(error)) {
        endSearch();
        showWaiting(false);
      }
      say(messageOf(error));
      isCurrent = false;
    }
    const pause = began + ASK_EVERY_MS - performance.now();
    if (isLooking) nextAsk = setTimeout(() => (asking = ask(isCurrent)), pause);
  }

  /** @param {number} seconds */
  function showWaited(seconds) {
    waited.textContent = tr("page.player.waited_count_seconds", { count: seconds });
    bots.hidden = seconds < OFFER_BOTS_AFTER_SECONDS;
    clearTimeout(clock);
    clock = setTimeout(showWaited, 1000, seconds + 1);
  }

  function endSearch() {
    isLooking = false;
    clearTimeout(nextAsk);
    clearTimeout(clock);
    if (!signal.aborted) history.replaceState(null, "");
  }

  /**
   * Leave the queue. The form is back only when the server has heard, since it may pair the
   * player until then. If it is too late, take the seat, and say so.
   */
  async function stop() {
    endSearch();
    say(tr("page.player.cancelling"));
    // The first ends an ask that the server keeps. The next is for one that was still on its way.
    await Promise.allSettled([asPlayer("DELETE", "api/queue"), asking]);
    for (;;) {
      const answer = await asPlayer("DELETE", "api/queue").catch((error) =>
        mayPass(error) && !signal.aborted ? null : { table: null },
      );
      if (answer) {
        showWaiting(false);
        return sitDown(answer);
      }
      await new Promise((resolve) => setTimeout(resolve, ASK_EVERY_MS));
    }
  }

  async function playBots() {
    if ((await stop()) || signal.aborted) return;
    const bots = Array(Number(size.value) - 1).fill(lastSetup().level);
    await startGame(rulesOf(catalogue, game.value), { bots });
  }

  /** @param {string} text */
  function say(text) {
    if (text !== status.textContent) status.textContent = text;
  }

  /** @param {{ table: string | null, token: string }} answer */
  function sitDown({ table, token }) {
    if (!table) return false;
    endSearch();
    keepToken({ table, token });
    location.hash = `#/t/${table}`;
    return true;
  }

  fill(
    root,
    page(
      { title: tr("page.common.find_a_game") },
      panel(tr("page.player.play_someone_new"), choices, status, waiting),
    ),
  );
  if (resumed) await start();
  // If the server does not hear this, it forgets the player, or calls off a game that they miss.
  return () => void (isLooking && stop().catch(() => {}));
}

/**
 * Whether asking again may work.
 * @param {any} error
 */
const mayPass = ({ status }) => status === 0 || status === 429 || status >= 500;
