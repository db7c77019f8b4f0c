// Naming a suit. It lies over the middle of the table, so the hand stays in sight.

import { suitSymbol } from "../../cards/card.js";
import { SUITS, SUIT_NAMES, suitOf } from "../../cards/notation.js";
import { h } from "../../lib/dom.js";
import { capitalised } from "../../lib/text.js";
import { button } from "../../ui/controls.js";

/**
 * @param {string[]} kept The cards that will be left in the hand.
 * @param {(suit: string) => void} onPick
 * @param {() => void} onCancel
 */
export function suitPicker(kept, onPick, onCancel) {
  const choices = SUITS.map((suit) =>
    h(
      "button",
      { type: "button", "data-suit": suit, onclick: () => onPick(suit) },
      suitSymbol(suit),
      h("b", {}, capitalised(SUIT_NAMES[suit])),
      h("span", {}, `${kept.filter((card) => suitOf(card) === suit).length} in hand`),
    ),
  );
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const place = choices.findIndex((choice) => choice === event.target);
    if (by) choices.at((place + by) % choices.length)?.focus();
  };
  return h(
    "div",
    { class: "suit-picker", role: "dialog", "aria-label": "Name a suit", onkeydown },
    h("h2", {}, "Name a suit"),
    button("Cancel", onCancel, { kind: "quiet" }),
    h("div", {}, choices),
  );
}
