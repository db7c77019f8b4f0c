// The tables where this browser still has a seat.

import { fill, h } from "../lib/dom.js";
import { request } from "../lib/http.js";
import { scoreText } from "../lib/scores.js";
import { joined, listed, tr } from "../lib/text.js";
import { DAY, ago, secondsSince } from "../lib/time.js";
import { fetchSummaries } from "../room/summaries.js";
import { allTokens, forgetTable, tokenFor } from "../room/tokens.js";
import { iconButton } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { reportError } from "../ui/notices.js";

/** @import { Summary } from "../room/summaries.js" */

const SHOWN_AT_FIRST = 3;

/** It stays empty until the server answers, and if there are none. */
export function yourTables() {
  const element = h("section", { class: "your-tables", tabindex: -1 });

  /** @type {Summary[]} */
  let shown = [];

  /** @param {Summary[]} summaries */
  function draw(summaries) {
    shown = summaries;
    const rows = summaries.map((summary) =>
      row(summary, () => {
        draw(shown.filter((other) => other !== summary));
        element.focus({ preventScroll: true });
      }),
    );
    const older = rows.splice(SHOWN_AT_FIRST);
    const open = element.querySelector("details")?.open;
    fill(
      element,
      rows.length > 0 && [
        h("h2", {}, tr("page.home.your_tables")),
        rows,
        older.length > 0 &&
          h(
            "details",
            { open },
            h("summary", {}, tr("page.home.count_more_tables", { count: older.length })),
            older,
          ),
      ],
    );
  }

  fetchSummaries(allTokens()).then(
    (summaries) => draw(summaries.filter(isWorthListing).sort((a, b) => b.updated - a.updated)),
    reportError,
  );
  return element;
}

/** @param {Summary} summary */
function isWorthListing({ stage, updated }) {
  return stage !== "finished" || secondsSince(updated) < DAY;
}

/**
 * @param {Summary} summary
 * @param {() => void} onCleared
 */
function row(summary, onCleared) {
  const { table, stage, name, players, round, seats, scores, scoring, updated } = summary;
  const progress = {
    lobby: tr("page.home.not_dealt_yet"),
    playing: tr("page.common.round_round", { round }),
    finished: tr("page.home.finished"),
  };
  const score = stage !== "lobby" && seats.length === 1 && scoreText(scores[seats[0]], scoring);
  const call = summary.your_turn
    ? tr("page.common.your_turn")
    : summary.rematch && tr("page.home.rematch");
  const clear = async () => {
    if (await leave(summary)) onCleared();
  };
  return h(
    "div",
    {},
    h(
      "a",
      { class: "button", href: `#/t/${table}` },
      h(
        "span",
        {},
        h(
          "span",
          {},
          joined([name, summary.rated && tr("page.common.rated"), progress[stage]], " · "),
        ),
        h("small", {}, joined([ago(updated), score], " · ")),
        h("small", { class: "clipped", "data-names": true }, listed(players)),
      ),
      call && h("b", {}, call),
    ),
    iconButton("close", tr("page.home.clear_game", { game: name }), clear),
  );
}

/**
 * Give up the seat, so that nobody waits for it.
 * @param {Summary} summary
 */
async function leave({ table, stage, rated }) {
  const inPlay = rated ? tr("page.common.leaving_loses") : tr("page.home.bot_takes_over");
  const consequence = stage === "playing" ? inPlay : tr("page.common.you_give_up");
  if (
    stage !== "finished" &&
    !(await confirmed(tr("page.home.leave_this_table"), consequence, tr("page.common.leave")))
  )
    return false;
  const token = tokenFor(table);
  if (token)
    await request("POST", `api/tables/${table}/actions`, { token, body: { type: "leave" } });
  forgetTable(table);
  return true;
}
