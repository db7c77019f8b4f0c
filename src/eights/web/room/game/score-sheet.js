// Each player's total, and the points of every round.

import { h } from "../../lib/dom.js";
import { redraw } from "../../lib/live.js";
import { tr } from "../../lib/text.js";
import { lengthOf } from "../../setup/common-choices.js";
import { playerName } from "../../ui/avatar.js";
import { openDialog } from "../../ui/dialog.js";

/** @import { Game } from "../../lib/protocol.js" */
/** @import { Session } from "../session.js" */

/**
 * @param {HTMLElement} element
 * @param {Game} game
 */
export function drawScoreSheet(element, { players, scores, results, rules, winners, levels }) {
  redraw(element, [players, scores, results.length, levels], () => {
    const countsWins = rules.scoring === "wins";
    const rounds = results.map((_, index) => tr("page.game.r_round", { round: index + 1 }));
    const head = [
      tr("page.common.player"),
      ...(levels.length ? [tr("page.game.level")] : []),
      countsWins ? tr("page.game.wins") : tr("page.game.total_label"),
      ...rounds,
    ];
    const rows = players.map((name, seat) =>
      h(
        "tr",
        { "data-winner": winners.includes(seat) },
        h("th", { scope: "row" }, playerName(name)),
        levels.length > 0 && h("td", {}, h("b", {}, levels[seat])),
        h("td", {}, h("b", {}, scores[seat])),
        results.map((result) => h("td", {}, satOut(result, seat) ? "–" : result.points[seat])),
      ),
    );
    const best = rules.lowest_wins
      ? tr("page.game.lowest_total_wins")
      : tr("page.game.highest_total_wins");
    return h(
      "table",
      {},
      h(
        "caption",
        {},
        lengthOf(rules.settings),
        h("br"),
        countsWins ? tr("page.game.going_out_wins_round") : best,
      ),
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
    "aria-label": tr("page.game.score_sheet"),
    tabindex: 0,
  });
}

/** @param {Session} session */
export function openScores(session) {
  const sheet = scoreSheet();
  const dialog = openDialog(tr("page.game.scores"), sheet);
  session.keepCurrent(dialog, () =>
    session.state.players ? drawScoreSheet(sheet, session.state) : dialog.close(),
  );
}

/**
 * @param {Game["results"][number]} result
 * @param {number} seat
 */
export function satOut({ hands, out }, seat) {
  return !hands[seat].length && !out.includes(seat);
}
