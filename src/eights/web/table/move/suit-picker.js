// Naming a suit. It lies over the middle of the table, so the hand stays in sight.

import { suitSymbol } from "../../cards/card.js";
import { SUITS, suitName, suitOf } from "../../cards/notation.js";
import { h } from "../../lib/dom.js";
import { capitalised, tr } from "../../lib/text.js";
import { button } from "../../ui/controls.js";

/**
 * @param {string[]} kept The cards that will be left in the hand.
 * @param {string | undefined} advised The suit that a hint named.
 * @param {(suit: string) => void} onPick
 * @param {() => void} onCancel
 */
export function suitPicker(kept, advised, onPick, onCancel) {
  const choices = SUITS.map((suit) =>
    h(
      "button",
      {
        type: "button",
        "data-suit": suit,
        "data-advised": suit === advised,
        onclick: () => onPick(suit),
      },
      suitSymbol(suit),
      h("b", {}, capitalised(suitName(suit))),
      h(
        "span",
        {},
        tr("page.table.count_in_hand", {
          count: kept.filter((card) => suitOf(card) === suit).length,
        }),
      ),
      suit === advised && h("em", {}, tr("page.table.hint")),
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
    { class: "suit-picker", role: "dialog", "aria-label": tr("page.table.name_a_suit"), onkeydown },
    h("h2", {}, tr("page.table.name_a_suit")),
    button(tr("page.common.cancel"), onCancel, { kind: "quiet" }),
    h("div", {}, choices),
  );
}
