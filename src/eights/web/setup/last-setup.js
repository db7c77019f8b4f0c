// What was last chosen on the first screen, so that the next game is one tap away.

import { load, save } from "../lib/storage.js";

const DEFAULTS = { game: "", changes: {}, opponents: 2, level: "greedy", guests: [""] };

/** @returns {typeof DEFAULTS} */
export function lastSetup() {
  return { ...DEFAULTS, ...load("setup", {}) };
}

/** @param {Partial<typeof DEFAULTS>} changes */
export function changeSetup(changes) {
  save("setup", { ...lastSetup(), ...changes });
}
