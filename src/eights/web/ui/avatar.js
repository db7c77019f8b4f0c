// How a player is shown: a disc with their initials, and their name.

import { h } from "../lib/dom.js";
import { letters, splitNumber } from "../lib/text.js";
import { icon } from "./icons.js";

// Near the golden angle, so that neighbours never look alike.
const HUE_STEP = 133;

/**
 * A seat's coloured disc, with initials or a bot's face.
 * @param {number} seat
 * @param {string} name
 * @param {boolean} isBot
 */
export function avatar(seat, name, isBot) {
  return h(
    "span",
    { class: "avatar", "aria-hidden": true, "--hue": 205 + seat * HUE_STEP },
    isBot ? icon("bot") : initials(name),
  );
}

/**
 * A name that is cut short where it does not fit, but keeps the number at its end.
 * @param {string} name
 */
export function playerName(name) {
  const [start, number] = splitNumber(name);
  return h("bdi", { class: "player-name" }, h("span", { class: "clipped" }, start), number);
}

/**
 * "N" for North, "NW" for North West, "P2" for Player 2, and "10" for Player 10.
 * @param {string} name
 */
function initials(name) {
  const [start, number] = splitNumber(name.trim());
  if (number.length > 2) return number.trim();
  const [first, ...others] = start.split(/\s+/).map((word) => letters(word)[0]);
  return `${first ?? ""}${number.trim() || (others.at(-1) ?? "")}`.toUpperCase();
}
