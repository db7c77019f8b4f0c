// A score in words: points in most games, and wins where rounds won are counted.

import { trn } from "./text.js";

/**
 * @param {number} score
 * @param {string} scoring
 */
export function scoreText(score, scoring) {
  return scoring === "wins"
    ? trn("{count} win", "{count} wins", score)
    : trn("{count} point", "{count} points", score);
}
