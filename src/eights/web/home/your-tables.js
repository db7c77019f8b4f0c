// The tables where this browser still has a seat.

import { fill, h } from "../lib/dom.js";
import { request } from "../lib/http.js";
import { listed } from "../lib/text.js";
import { allTokens } from "../room/tokens.js";
import { icon } from "../ui/icons.js";
import { reportError } from "../ui/notices.js";

/**
 * @typedef {object} Summary
 * @property {string} table
 * @property {string} stage
 * @property {string} name
 * @property {string[]} players
 * @property {number} round
 * @property {boolean} your_turn
 * @property {number} updated
 */

const SHOWN_AT_FIRST = 3;

/** It stays empty until the server answers, and if there are none. */
export function yourTables() {
  const element = h("section", { class: "your-tables" });
  const tables = allTokens();
  if (tables.length)
    request("POST", "api/summaries", { body: { tables } }).then(
      (answer) => fill(element, list(answer.tables)),
      reportError,
    );
  return element;
}

/** @param {Summary[]} summaries */
function list(summaries) {
  const links = summaries
    .filter(({ stage }) => stage !== "finished")
    .sort((a, b) => b.updated - a.updated)
    .map(link);
  const older = links.splice(SHOWN_AT_FIRST);
  if (!links.length) return null;
  return [
    h("h2", {}, "Your tables"),
    links,
    older.length > 0 && h("details", {}, h("summary", {}, `${older.length} more`), older),
  ];
}

/** @param {Summary} summary */
function link({ table, stage, name, players, round, your_turn }) {
  return h(
    "a",
    { class: "button", href: `#/t/${table}` },
    h(
      "span",
      {},
      h(
        "span",
        { class: "clipped" },
        `${name} · ${stage === "lobby" ? "Not dealt yet" : `Round ${round}`}`,
      ),
      h("small", { class: "clipped" }, listed(players)),
    ),
    your_turn && h("b", {}, "Your turn"),
    icon("next"),
  );
}
