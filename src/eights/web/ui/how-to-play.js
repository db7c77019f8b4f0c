// The engine's explanation of a set of rules.

import { h } from "../lib/dom.js";

/** @typedef {{ title: string, sentences: string[] }} Section */

/** @param {Section[]} sections */
export function howToPlay(sections) {
  return h(
    "div",
    { class: "how-to-play" },
    sections.map(({ title, sentences }) => [
      h("h3", {}, title),
      h(
        "ul",
        {},
        sentences.map((sentence) => h("li", {}, sentence)),
      ),
    ]),
  );
}
