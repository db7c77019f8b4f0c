// The screen behind a table's link: the lobby, then the game.

import { fill, h, loadStyles } from "../lib/dom.js";
import { request } from "../lib/http.js";
import { tr } from "../lib/text.js";
import { syncProfile } from "../player/account.js";
import { loadCatalogue } from "../setup/games.js";
import { loadTableStyles } from "../table/table.js";
import { dismissOfflineNotice, reportError, toast } from "../ui/notices.js";
import { errorPage } from "../ui/page.js";
import { Banners } from "./banners.js";
import { tellSeatChanges } from "./seat-changes.js";
import { dealOnArrival } from "./create.js";
import { Salts } from "./fair-deal/salts.js";
import { GameScreen } from "./game/game-screen.js";
import { Gathering } from "./gathering.js";
import { Lobby } from "./lobby/lobby.js";
import { showReaction } from "./game/reactions.js";
import { Session } from "./session.js";
import { keepToken, tokenFor } from "./tokens.js";
import { warnOnLeaving } from "./ways-out.js";

/** @import { Route } from "../app.js" */
/** @import { SessionHooks } from "./session.js" */
/** @import { Table } from "../lib/protocol.js" */

const TICK_MS = 250;
const READ_RESULT_MS = 8000;

/**
 * @param {HTMLElement} root
 * @param {Route} route
 */
export async function mount(root, { parts: [id = "", part, key], signal }) {
  if (!/^[\w-]+$/.test(id)) throw new Error(tr("page.room.not_tables_link"));
  const [catalogue] = await Promise.all([
    loadCatalogue(),
    loadTableStyles(),
    ...["room.css", "game/game.css"].map((sheet) => loadStyles(new URL(sheet, import.meta.url))),
    part === "seat" && claimSeat(id, key),
  ]);
  if (signal.aborted) return undefined;

  const banners = new Banners();
  const stage = h("div", { class: "stage" });
  /** @type {Gathering | Lobby | GameScreen | undefined} */
  let screen;
  /** @type {Table | undefined} */
  let lastTable;

  const salts = new Salts();
  let isDealing = false;
  /** @type {number | undefined} */
  let leaving;

  /** @type {SessionHooks["onChange"]} */
  function show(news, isFresh) {
    banners.show(session);
    if (!session.state) return;
    if (isFresh) dismissOfflineNotice();
    const salted = salts.send(session);
    const { table } = session.state;
    if (dealOnArrival.delete(id)) dealAfter(salted);
    if (isDealing && table.stage === "lobby") return;
    const isNewGame = isFresh && table.game !== lastTable?.game;
    const Screen = table.stage !== "lobby" ? GameScreen : table.rated ? Gathering : Lobby;
    const hadFocus = stage.contains(document.activeElement);
    if (!(screen instanceof Screen) || isNewGame) {
      screen?.destroy();
      screen = new Screen(session);
      fill(stage, screen.element);
    }
    screen.show(news);
    if (hadFocus && !stage.contains(document.activeElement)) screen.focus();
    if (lastTable) tellSeatChanges(lastTable, table);
    lastTable = table;
    const isDone = table.stage === "finished" || table.seats.every(({ bot }) => bot);
    if (table.tournament && isDone)
      leaving ??= setTimeout(
        () => location.replace(`#/tournament/${table.tournament}`),
        READ_RESULT_MS,
      );
  }

  /**
   * If the deal fails, the lobby shows, with its own button for it.
   * @param {Promise<void>} salted
   */
  async function dealAfter(salted) {
    isDealing = true;
    await salted;
    await session.act("start").catch(reportError);
    isDealing = false;
    if (!screen && !signal.aborted) show([], false);
  }

  const session = new Session(id, catalogue, signal, {
    onChange: show,
    onReaction: (seat, reaction) => showReaction(session, seat, reaction),
    onUnseated: (reason) => toast(reason),
    onGone(reason) {
      screen?.destroy();
      fill(root, errorPage(reason));
    },
  });
  fill(root, h("div", { class: "room" }, banners.element, stage));
  warnOnLeaving(session, signal);
  const ticks = setInterval(() => {
    banners.show(session);
    if (screen instanceof GameScreen) screen.tick();
  }, TICK_MS);
  return () => {
    clearInterval(ticks);
    clearTimeout(leaving);
    screen?.destroy();
  };
}

/**
 * Follow a private link. A seat that this device already has at the table is kept beside the new
 * one. A link that is used up still shows the table.
 * @param {string} id
 * @param {string} key
 */
async function claimSeat(id, key) {
  const keepSeat = (/** @type {{ table: string, token: string }} */ seat) => {
    keepToken(seat);
    // That joins it to this device's profile. If it fails, the next sync does.
    syncProfile().catch(() => {});
  };
  const details = { body: { key, keep_seats: true }, token: tokenFor(id) };
  await request("POST", `api/tables/${id}/claim`, details).then(keepSeat, (error) => {
    // The link stays in the address and still works, so "Try again" gets the seat.
    if (error.status === 0 || error.status === 429 || error.status >= 500) throw error;
    reportError(error);
  });
  history.replaceState(null, "", `#/t/${id}`);
}
