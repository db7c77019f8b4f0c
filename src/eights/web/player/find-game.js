// The screen at `#/find`: wait for strangers who want the same game, and play them for a rating.

import { fill, h } from "../lib/dom.js";
import { messageOf } from "../lib/http.js";
import { joined, tr } from "../lib/text.js";
import { startGame } from "../room/create.js";
import { keepToken } from "../room/tokens.js";
import { lastPreset, loadCatalogue, presetChoices } from "../setup/games.js";
import { lastSetup } from "../setup/last-setup.js";
import { button, field, form, select } from "../ui/controls.js";
import { nameField } from "../ui/own-name.js";
import { page, panel } from "../ui/page.js";
import { asPlayer, ensureKey, syncProfile } from "./account.js";

/** @import { Route } from "../app.js" */

const ASK_EVERY_MS = 2000;
const OFFER_BOTS_AFTER_SECONDS = 20;
// Every preset seats this many, and larger tables would seldom fill.
const SIZES = ["2", "3", "4"];

/**
 * @param {HTMLElement} root
 * @param {Route} route
 */
export async function mount(root, { signal }) {
  const catalogue = await loadCatalogue();
  const game = select(presetChoices(catalogue), lastPreset(catalogue).preset, () => {});
  const size = select(
    SIZES.map((count) => [count, count]),
    SIZES[0],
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
  let nextAsk = 0;
  /** @type {Promise<unknown>} */
  let asking = Promise.resolve();

  /** @param {boolean} isWaiting */
  function showWaiting(isWaiting) {
    [choices.hidden, waiting.hidden, bots.hidden] = [isWaiting, !isWaiting, true];
    status.textContent = waited.textContent = "";
    (isWaiting ? cancel : game).focus();
  }

  async function start() {
    await ensureKey();
    await syncProfile();
    if (signal.aborted) return;
    showWaiting(true);
    asking = ask();
  }

  async function ask() {
    try {
      const answer = await asPlayer("POST", "api/queue", {
        preset: game.value,
        players: Number(size.value),
      });
      if (waiting.hidden || sitDown(answer)) return;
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
      waited.textContent = tr("page.player.waited_count_seconds", {
        count: Math.round(answer.waited),
      });
      bots.hidden = answer.waited < OFFER_BOTS_AFTER_SECONDS;
    } catch (error) {
      if (!mayPass(error)) showWaiting(false);
      say(messageOf(error));
    }
    if (!waiting.hidden) nextAsk = setTimeout(() => (asking = ask()), ASK_EVERY_MS);
  }

  /** Leave the queue. If it is too late for that, take the seat, and say so. */
  async function stop() {
    if (waiting.hidden) return false;
    clearTimeout(nextAsk);
    showWaiting(false);
    await asking;
    return sitDown(await asPlayer("DELETE", "api/queue"));
  }

  async function playBots() {
    if (await stop()) return;
    const bots = Array(Number(size.value) - 1).fill(lastSetup().level);
    await startGame({ extends: game.value }, { bots });
  }

  /** @param {string} text */
  function say(text) {
    if (text !== status.textContent) status.textContent = text;
  }

  /** @param {{ table: string | null, token: string }} answer */
  function sitDown({ table, token }) {
    if (!table) return false;
    waiting.hidden = true;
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
  // If the server does not hear this, it forgets the player after a few seconds.
  return () => void stop().catch(() => {});
}

/**
 * Whether asking again may work.
 * @param {any} error
 */
const mayPass = ({ status }) => status === 0 || status === 429 || status >= 500;
