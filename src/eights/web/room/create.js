// Making a table, and going to it.

import { request } from "../lib/http.js";
import { explain } from "../setup/games.js";
import { lastSetup } from "../setup/last-setup.js";
import { ownName } from "../ui/own-name.js";
import { keepToken } from "./tokens.js";

/** @import { RulesFile } from "../lib/house-rules.js" */

/**
 * Deal at once against the opponents last chosen, or as many as the rules seat.
 * @param {RulesFile} rules
 */
export async function playBots(rules) {
  const { opponents, level } = lastSetup();
  const { settings } = await explain(rules);
  const bots = Array(Math.min(opponents, settings.max_players - 1)).fill(level);
  await makeTable(rules, { bots, start: true });
}

/**
 * @param {RulesFile} rules
 * @param {{ bots?: string[], guests?: string[], start?: boolean }} [company]
 */
export async function makeTable(rules, company = {}) {
  const body = { name: ownName(0), rules, ...company };
  const seat = await request("POST", "api/tables", { body });
  keepToken(seat);
  location.hash = `#/t/${seat.table}`;
}
