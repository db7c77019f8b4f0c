// The screen at `#/leaderboard`: the best ratings in each game, of those who chose to be listed.

import { fill, h, loadStyles } from "../lib/dom.js";
import { request } from "../lib/http.js";
import { tr } from "../lib/text.js";
import { lastPreset, loadCatalogue, presetChoices } from "../setup/games.js";
import { playerName } from "../ui/avatar.js";
import { field, segmented, select } from "../ui/controls.js";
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

  const how = h("small");
  let ofPrograms = false;
  const boards = segmented(
    tr("page.ladder.board"),
    [
      ["people", tr("page.ladder.people")],
      ["programs", tr("page.ladder.programs")],
    ],
    "people",
    (board) => {
      ofPrograms = board === "programs";
      return show().catch(reportError);
    },
  );
  const query = () => `preset=${game.value}&programs=${ofPrograms}`;

  async function show() {
    const asked = query();
    /** @type {{ players: { name: string, rating: number, at_least: number, games: number }[] }} */
    const { players } = await request("GET", `api/leaderboard?${asked}`);
    if (asked !== query()) return;
    const source = ofPrograms ? "page.ladder.programs_ranked" : "page.player.ratings_come_from_find";
    how.textContent = `${tr(source)} ${tr("page.player.ranked_by_at_least")}`;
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
  fill(
    root,
    page(
      { title: tr("page.player.leaderboard") },
      panel(
        tr("page.player.ratings"),
        field(tr("page.common.game"), game),
        boards,
        ranking,
        how,
      ),
    ),
  );
}
