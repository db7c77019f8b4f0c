// The owner's page, at `#/owner`. The private link, `#/owner/<key>`, leaves its key on this device.

import { fill, h, loadStyles } from "../lib/dom.js";
import { request } from "../lib/http.js";
import { save } from "../lib/storage.js";
import { tr } from "../lib/text.js";
import { forgetCatalogue, loadCatalogue } from "../setup/games.js";
import { page, panel } from "../ui/page.js";
import { asOwner } from "./access.js";
import { backupPanel, ownLinkPanel } from "./keeping.js";
import { PlayerList } from "./players.js";
import { settingsPanel } from "./settings.js";
import { Sharing } from "./sharing.js";
import { TableList } from "./tables.js";

/** @import { Route } from "../app.js" */

/**
 * @typedef {object} Server The answer of `api/owner/server`.
 * @property {string | null} name
 * @property {import("../lib/house-rules.js").RulesFile | null} rules
 * @property {boolean} members_only
 * @property {string | null} invitation
 * @property {boolean} has_backups
 * @property {string} link For those who are invited.
 * @property {string} qr
 * @property {boolean} local_only
 * @property {{ possible: boolean, state: string, address: string | null, lasts: boolean,
 *   has_changed: boolean, problem: string | null }} sharing
 */

const SERVER_MS = 2000;
const LISTS_MS = 6000;

/**
 * @param {HTMLElement} root
 * @param {Route} route
 */
export async function mount(root, { parts: [key], signal }) {
  if (key) {
    // An old link must not take the place of a key that works.
    await request("GET", "api/owner/server", { token: key });
    save("owner-key", key);
    if (!signal.aborted) location.replace("#/owner");
    return;
  }
  /** @returns {Promise<Server>} */
  async function fetchServer() {
    const server = await asOwner("GET", "server");
    save("invitation", server.invitation); // The owner may play too.
    return server;
  }
  /** @type {() => Promise<void>} */
  const refresh = async () => sharing.show(await fetchServer());
  const [tables, players, sharing] = [new TableList(), new PlayerList(), new Sharing(refresh)];
  const [server, catalogue] = await Promise.all([
    fetchServer(),
    loadCatalogue(),
    tables.refresh(),
    players.refresh(),
    loadStyles(new URL("owner.css", import.meta.url)),
  ]);
  const onSettings = () => {
    forgetCatalogue();
    return refresh();
  };
  sharing.show(server);
  const play = h("a", { class: "button primary", href: "#/" }, tr("page.common.play"));
  fill(
    root,
    page(
      { title: tr("page.common.your_server"), wide: true, actions: play },
      h(
        "div",
        { class: "owner" },
        h(
          "div",
          { class: "stack" },
          panel(tr("page.common.invite"), sharing.element),
          panel(tr("page.owner.tables"), tables.element),
          panel(tr("page.common.players"), players.element),
        ),
        h(
          "div",
          { class: "stack" },
          settingsPanel(server, catalogue, onSettings),
          server.has_backups && backupPanel(),
          ownLinkPanel(),
        ),
      ),
    ),
  );
  repeat(() => refresh().catch((error) => sharing.showError(error)), SERVER_MS, signal);
  repeat(() => Promise.allSettled([tables.refresh(), players.refresh()]), LISTS_MS, signal);
}

/**
 * @param {() => Promise<unknown>} step
 * @param {number} pause
 * @param {AbortSignal} signal
 */
async function repeat(step, pause, signal) {
  while (!signal.aborted) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    if (!signal.aborted && !document.hidden) await step();
  }
}
