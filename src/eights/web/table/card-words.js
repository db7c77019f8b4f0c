// What a card does for whoever holds it. With levels, that changes as the round goes on.

import { joined, tr } from "../lib/text.js";

/** @import { Game } from "../lib/protocol.js" */

/**
 * @param {Game} game
 * @param {string} card
 */
export function heldCardWords({ rules, levels, wild }, card) {
  const { badge, note } = rules.cards[card];
  const wildNow = levels.length > 0 && wild.includes(card);
  if (!wildNow) return { badge, note, wildNow };
  return {
    badge: badge || tr("page.table.wild"),
    note: joined([tr("page.table.at_your_level_card"), note], " "),
    wildNow,
  };
}
