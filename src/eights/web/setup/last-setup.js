// What was last chosen on the first screen, so that the next game is one tap away.

import { load, save } from "../lib/storage.js";

/**
 * @typedef {object} Setup
 * @property {string} game
 * @property {string[]} recent The games last played, the latest first.
 * @property {Record<string, object>} options For each game, the settings that were changed.
 * @property {number} opponents
 * @property {string} level
 * @property {string[]} guests
 */

/** @type {Setup} */
const DEFAULTS = { game: "", recent: [], options: {}, opponents: 2, level: "greedy", guests: [""] };

/** @returns {Setup} */
export function lastSetup() {
  // Version 0.1.0 kept `changes` for the chosen game alone.
  const { changes, ...kept } = load("setup", /** @type {Record<string, any>} */ ({}));
  return { ...DEFAULTS, ...(changes && { options: { [kept.game]: changes } }), ...kept };
}

/** @param {Partial<Setup>} changes */
export function changeSetup(changes) {
  save("setup", { ...lastSetup(), ...changes });
}
