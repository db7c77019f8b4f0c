// The screen at `#/season/<id>`: some tournaments added up.

import { fill, h } from "../lib/dom.js";
import { request } from "../lib/http.js";
import { tr } from "../lib/text.js";
import { page, panel } from "../ui/page.js";
import { tournamentLinks } from "./new-tournament.js";
import { exportLink, loadTournamentStyles, standingsTable } from "./standings.js";

/**
 * @param {HTMLElement} root
 * @param {import("../app.js").Route} route
 */
export async function mount(root, { parts: [id] }) {
  const route = `api/seasons/${encodeURIComponent(id)}`;
  const [season] = await Promise.all([request("GET", route), loadTournamentStyles()]);
  fill(
    root,
    page(
      { title: season.name },
      panel(
        tr("page.game.standings"),
        standingsTable(season.standings),
        h("small", {}, tr("page.tournament.how")),
        exportLink(route),
      ),
      panel(tr("page.home.tournaments"), tournamentLinks(season.tournaments)),
    ),
  );
}
