// The screen at `#/leaderboard`: the best ratings in each game, of those who chose to be listed.

import { fill, h, loadStyles } from "../lib/dom.js";
import { request } from "../lib/http.js";
import { tr } from "../lib/text.js";
import { lastPreset, loadCatalogue, presetChoices } from "../setup/games.js";
import { playerName } from "../ui/avatar.js";
import { field, select } from "../ui/controls.js";
import { reportError } from "../ui/notices.js";
import { page, panel } from "../ui/page.js";
import { table } from "./statistics.js";

/** @param {HTMLElement} root */
export async function mount(root) {
  const [catalogue] = await Promise.all([
    loadCatalogue(),
    loadStyles(new URL("player.css", import.meta.url)),
  ]);
  const ranking = h("div", { "aria-live": "polite" });
  const game = select(presetChoices(catalogue), lastPreset(catalogue).preset, () =>
    show().catch(reportError),
  );

  async function show() {
    const preset = game.value;
    /** @type {{ players: { name: string, rating: number, games: number }[] }} */
    const { players } = await request("GET", `api/leaderboard?preset=${preset}`);
    if (preset !== game.value) return;
    const rows = players.map(({ name, rating, games }, place) => [
      h("span", {}, `${place + 1}. `, playerName(name)),
      Math.round(rating),
      games,
    ]);
    fill(
      ranking,
      rows.length
        ? table([tr("Player"), tr("Rating"), tr("Games")], rows)
        : h("p", {}, tr("Nobody is listed for this game yet.")),
    );
  }

  await show();
  const how = tr(
    "Ratings come from “Find a game”. Only players who choose it in their profile are listed.",
  );
  fill(
    root,
    page(
      { title: tr("Leaderboard") },
      panel(tr("Ratings"), field(tr("Game"), game), ranking, h("small", {}, how)),
    ),
  );
}
