// How this browser's tables stand. Asking does not count as being at them.

import { request } from "../lib/http.js";

/**
 * @typedef {object} Summary
 * @property {string} table
 * @property {"lobby" | "playing" | "finished"} stage
 * @property {string} name
 * @property {string[]} players
 * @property {number[]} seats This browser's.
 * @property {number[]} scores
 * @property {string} scoring
 * @property {number} game
 * @property {number} round
 * @property {boolean} rated
 * @property {boolean} your_turn
 * @property {boolean} rematch Whether someone has asked for one.
 * @property {number} updated
 */

/**
 * @param {{ table: string, token: string }[]} tables
 * @returns {Promise<Summary[]>} Without the tables that are gone, or no longer this browser's.
 */
export async function fetchSummaries(tables) {
  return tables.length ? (await request("POST", "api/summaries", { body: { tables } })).tables : [];
}
