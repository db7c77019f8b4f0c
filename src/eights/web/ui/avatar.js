import { h } from "../lib/dom.js";
import { icon } from "./icons.js";

// Near the golden angle, so that neighbours never look alike.
const HUE_STEP = 133;

/**
 * A seat's coloured disc, with its initial or a bot's face.
 * @param {number} seat
 * @param {string} name
 * @param {boolean} isBot
 */
export function avatar(seat, name, isBot) {
  const [initial] = new Intl.Segmenter().segment(name.trim());
  return h(
    "span",
    { class: "avatar", "aria-hidden": true, "--hue": 205 + seat * HUE_STEP },
    isBot ? icon("bot") : initial?.segment.toUpperCase(),
  );
}
