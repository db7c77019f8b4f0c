// A score in words: points in most games, and wins where rounds won are counted.

import { plural } from "./text.js";

/**
 * @param {number} score
 * @param {string} scoring
 */
export function scoreText(score, scoring) {
  return scoring === "wins"
    ? plural(score, "1 win", `${score} wins`)
    : plural(score, "1 point", `${score} points`);
}
