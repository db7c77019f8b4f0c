// Each player's total, and the points of every round.

import { h } from "../../lib/dom.js";
import { redraw } from "../../lib/live.js";
import { lengthOf } from "../../setup/common-choices.js";
import { openDialog } from "../../ui/dialog.js";

/** @import { Game } from "../../lib/protocol.js" */
/** @import { Session } from "../session.js" */

/**
 * @param {HTMLElement} element
 * @param {Game} game
 */
export function drawScoreSheet(element, { players, scores, results, rules, winners }) {
  redraw(element, [players, scores, results.length], () => {
    const head = ["Player", "Total", ...results.map((_, round) => `R${round + 1}`)];
    const rows = players.map((name, seat) =>
      h(
        "tr",
        { "data-winner": winners.includes(seat) },
        h("th", { scope: "row", class: "clipped" }, h("bdi", {}, name)),
        h("td", {}, h("b", {}, scores[seat])),
        results.map((result) => h("td", {}, satOut(result, seat) ? "–" : result.points[seat])),
      ),
    );
    const best = rules.settings.scoring === "penalty" ? "Lowest" : "Highest";
    return h(
      "table",
      {},
      h("caption", {}, `${lengthOf(rules.settings)}. ${best} total wins.`),
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          head.map((title) => h("th", { scope: "col" }, title)),
        ),
      ),
      h("tbody", {}, rows),
    );
  });
}

export function scoreSheet() {
  return h("div", {
    class: "score-sheet",
    role: "group",
    "aria-label": "Score sheet",
    tabindex: 0,
  });
}

/** @param {Session} session */
export function openScores(session) {
  const sheet = scoreSheet();
  const dialog = openDialog("Scores", sheet);
  session.keepCurrent(dialog, () =>
    session.state.players ? drawScoreSheet(sheet, session.state) : dialog.close(),
  );
}

/**
 * @param {Game["results"][number]} result
 * @param {number} seat
 */
export function satOut({ hands, went_out }, seat) {
  return !hands[seat].length && went_out !== seat;
}
