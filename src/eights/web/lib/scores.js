// A score in words: points in most games, and wins where rounds won are counted.

import { tr } from "./text.js";

/**
 * @param {number} score
 * @param {string} scoring
 */
export function scoreText(score, scoring) {
  return scoring === "wins"
    ? tr("page.common.count_wins", { count: score })
    : tr("page.common.count_points", { count: score });
}
