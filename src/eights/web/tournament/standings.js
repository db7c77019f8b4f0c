// What a tournament and a season share: the table of standings, and its export.

import { h, loadStyles } from "../lib/dom.js";
import { locale, tr } from "../lib/text.js";
import { playerName } from "../ui/avatar.js";
import { icon } from "../ui/icons.js";

/** @import { Child } from "../lib/dom.js" */

/**
 * @typedef {object} Standing
 * @property {number} place
 * @property {string} player
 * @property {string} name
 * @property {number} points
 * @property {number} games
 * @property {boolean} [in] They will be seated in the next game.
 */

export const loadTournamentStyles = () => loadStyles(new URL("tournament.css", import.meta.url));

/** @param {number} points */
export const pointsText = (points) => points.toLocaleString(locale(), { maximumFractionDigits: 1 });

/**
 * @param {Standing[]} standings
 * @param {string} [own] The reader's id.
 * @param {(standing: Standing) => Child} [control]
 */
export function standingsTable(standings, own, control) {
  const headings = ["page.common.player", "page.player.games", "page.editor.points"];
  const rows = standings.map((each) =>
    h(
      "tr",
      { "data-own": each.player === own, "data-out": each.in === false },
      h(
        "th",
        { scope: "row" },
        h("span", {}, `${each.place}.`, playerName(each.name), control?.(each)),
      ),
      h("td", {}, each.games),
      h("td", {}, pointsText(each.points)),
    ),
  );
  return h(
    "table",
    { class: "ranking" },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        headings.map((code) => h("th", { scope: "col" }, tr(code))),
      ),
    ),
    h("tbody", {}, rows),
  );
}

/** @param {string} route */
export const exportLink = (route) =>
  h(
    "a",
    { class: "button", href: `${route}/standings.csv`, download: true },
    icon("download"),
    "CSV",
  );
