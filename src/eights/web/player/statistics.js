// A player's wins: in all, by month, by game, by bot level and against each friend.

import { h } from "../lib/dom.js";
import { joined, locale, tr } from "../lib/text.js";
import { botChoices } from "../setup/games.js";
import { playerName } from "../ui/avatar.js";
import { panel } from "../ui/page.js";
import { ratingText } from "./rating.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Catalogue } from "../lib/protocol.js" */

/**
 * @typedef {{ games: number, wins: number }} Tally
 *
 * @typedef {object} Statistics
 * @property {number} games
 * @property {number} wins
 * @property {Record<string, { rating: number, games: number, provisional: boolean, against?: string }>} ratings
 * @property {Statistics["ratings"]} ladder
 * @property {(Tally & { name: string })[]} by_game
 * @property {(Tally & { level: string })[]} by_bot
 * @property {(Tally & { month: string })[]} by_month
 * @property {(Tally & { name: string, losses: number })[]} friends
 */

const MONTHS_SHOWN = 12;

/**
 * @param {Statistics} profile
 * @param {Catalogue} catalogue
 */
export function statisticsPanels(profile, catalogue) {
  const { games, wins, ratings, ladder, by_game, by_bot, by_month, friends } = profile;
  if (!games)
    return panel(
      tr("page.player.no_games_yet"),
      h("p", {}, tr("page.player.finished_games_show_here")),
    );
  const levels = new Map(botChoices(catalogue));
  const title = (/** @type {string} */ preset) =>
    catalogue.presets.find((game) => game.preset === preset)?.name ?? tr("page.common.house_rules");
  const months = by_month.toSorted((a, b) => a.month.localeCompare(b.month)).slice(-MONTHS_SHOWN);
  const all = [
    ...Object.entries(ratings).filter(([, { against }]) => !against),
    ...Object.entries(ladder),
  ];
  const rated = all.map(([preset, rating]) => [
    joined([title(preset), rating.against && tr("page.player.against_bots")], " · "),
    ratingText(rating),
    rating.games,
  ]);
  return [
    panel(
      tr("page.player.you_won_wins_count", { count: games, wins }),
      chart(
        tr("page.player.by_month"),
        months.map((row) => [monthName(row.month), row]),
      ),
      chart(
        tr("page.player.by_game"),
        by_game.map((row) => [row.name, row]),
      ),
      chart(
        tr("page.player.against_bots"),
        by_bot.map((row) => [levels.get(row.level) ?? row.level, row]),
      ),
    ),
    friends.length > 0 &&
      panel(
        tr("page.player.against_friends"),
        table(
          [
            tr("page.common.player"),
            tr("page.player.games"),
            tr("page.player.won"),
            tr("page.player.lost"),
          ],
          friends.map(({ name, games, wins, losses }) => [playerName(name), games, wins, losses]),
        ),
      ),
    rated.length > 0 &&
      panel(
        tr("page.player.ratings"),
        table([tr("page.common.game"), tr("page.player.rating"), tr("page.player.games")], rated),
        all.some(([, { provisional }]) => provisional) &&
          h("small", {}, tr("page.player.provisional")),
      ),
  ];
}

/**
 * A bar for each row, as long as its games, with the share that was won filled in.
 * @param {string} title
 * @param {[label: string, tally: Tally][]} rows
 */
function chart(title, rows) {
  const most = Math.max(...rows.map(([, { games }]) => games));
  const bars = rows.map(([label, { games, wins }]) =>
    h(
      "li",
      {},
      h("bdi", {}, label),
      h("small", {}, tr("page.player.won_wins_games", { wins, games })),
      h("span", { class: "bar", "--games": games / most, "--won": wins / games }),
    ),
  );
  return (
    rows.length > 0 && h("div", {}, h("h3", {}, title), h("ul", { class: "bars plain-list" }, bars))
  );
}

/**
 * @param {string[]} headings
 * @param {Child[][]} rows Each starts with its own heading.
 */
export function table(headings, rows) {
  const figures = h(
    "table",
    { class: "figures" },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        headings.map((heading) => h("th", { scope: "col" }, heading)),
      ),
    ),
    h(
      "tbody",
      {},
      rows.map(([first, ...others]) =>
        h(
          "tr",
          {},
          h("th", { scope: "row" }, first),
          others.map((cell) => h("td", {}, cell)),
        ),
      ),
    ),
  );
  const label = headings.join(", ");
  return h(
    "div",
    { class: "figures-box", role: "group", "aria-label": label, tabindex: 0 },
    figures,
  );
}

/** @param {string} month Such as "2026-12". */
function monthName(month) {
  const format = new Intl.DateTimeFormat(locale(), {
    month: "long",
    year: "numeric",
    timeZone: "UTC",
  });
  return format.format(new Date(month));
}
