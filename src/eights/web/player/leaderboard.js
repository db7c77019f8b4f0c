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
    /** @type {{ players: { name: string, rating: number, at_least: number, games: number }[] }} */
    const { players } = await request("GET", `api/leaderboard?preset=${preset}`);
    if (preset !== game.value) return;
    const rows = players.map(({ name, rating, at_least, games }, place) => [
      h("span", {}, `${place + 1}. `, playerName(name)),
      Math.round(rating),
      Math.round(at_least),
      games,
    ]);
    fill(
      ranking,
      rows.length
        ? table(
            [
              tr("page.common.player"),
              tr("page.player.rating"),
              tr("page.player.at_least"),
              tr("page.player.games"),
            ],
            rows,
          )
        : h("p", {}, tr("page.player.nobody_listed_for_game")),
    );
  }

  await show();
  const how = `${tr("page.player.ratings_come_from_find")} ${tr("page.player.ranked_by_at_least")}`;
  fill(
    root,
    page(
      { title: tr("page.player.leaderboard") },
      panel(
        tr("page.player.ratings"),
        field(tr("page.common.game"), game),
        ranking,
        h("small", {}, how),
      ),
    ),
  );
}
