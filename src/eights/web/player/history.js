// A player's finished games, the latest first. Each leads to its review.

import { h } from "../lib/dom.js";
import { scoreText } from "../lib/scores.js";
import { joined, listed, locale, tr } from "../lib/text.js";
import { button } from "../ui/controls.js";
import { panel } from "../ui/page.js";
import { asPlayer } from "./account.js";
import { ratingChange } from "./rating.js";

/** @import { RatingChange } from "./rating.js" */

/**
 * @typedef {object} FinishedGame
 * @property {number} id
 * @property {string} name
 * @property {number} finished_at
 * @property {boolean} rated
 * @property {string} scoring
 * @property {number} seat
 * @property {({ name: string, score: number, won: boolean, left: boolean } & RatingChange)[]} seats
 */

export async function historyPanel() {
  const list = h("ol", { class: "history plain-list" });
  /** @type {number | null} */
  let before = null;
  const loadMore = async () => {
    const { games, next } = await asPlayer(
      "GET",
      before ? `api/me/games?before=${before}` : "api/me/games",
    );
    const rows = games.map(row);
    list.append(...rows);
    if (before) rows[0]?.querySelector("a")?.focus();
    before = next;
    more.hidden = next === null;
  };
  const more = button(tr("page.player.earlier_games"), loadMore);
  await loadMore();
  return panel(tr("page.player.your_games"), list, more);
}

/** @param {FinishedGame} game */
function row({ id, name, finished_at, rated, scoring, seat, seats }) {
  const { score, won, left } = seats[seat];
  const date = new Intl.DateTimeFormat(locale(), { dateStyle: "medium" }).format(
    finished_at * 1000,
  );
  const outcome = left
    ? tr("page.player.you_left")
    : won
      ? tr("page.player.you_won")
      : tr("page.player.you_lost");
  return h(
    "li",
    {},
    h(
      "a",
      { href: `#/review/mine/${id}?seat=${seat}`, "data-won": won },
      h("bdi", {}, name),
      h("b", {}, outcome),
      h(
        "small",
        {},
        joined(
          [
            date,
            scoreText(score, scoring),
            rated && `${tr("page.player.rating")} ${ratingChange(seats[seat])}`,
          ],
          " · ",
        ),
      ),
      h(
        "small",
        { class: "clipped", "data-names": true },
        listed(seats.map((other) => other.name)),
      ),
    ),
  );
}
