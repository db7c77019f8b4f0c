// Choosing a suit, a rank to demand or a player to swap with. It lies over the middle of the
// table, so the hand stays in sight.

import { suitSymbol } from "../../cards/card.js";
import { rankIndex, rankName, rankOf, suitName, suitOf } from "../../cards/notation.js";
import { h } from "../../lib/dom.js";
import { capitalised, tr } from "../../lib/text.js";
import { avatar, playerName } from "../../ui/avatar.js";
import { button } from "../../ui/controls.js";
import { asHeld, cardOf } from "./selection.js";

/** @import { Game } from "../../lib/protocol.js" */
/** @import { Question } from "./selection.js" */
/** @import { Turn } from "./turn.js" */

/**
 * @param {Game} game
 * @param {Question} question
 */
export function questionText({ rules }, { part }) {
  if (part === "demand") return tr("page.table.demand_a_rank");
  if (part === "swap") return tr("page.table.swap_hands_with");
  return rules.faces ? tr("page.table.name_a_colour") : tr("page.table.name_a_suit");
}

/**
 * @param {Turn} turn
 * @param {Question} question
 */
export function picker(turn, question) {
  const { game, selection, advised } = turn;
  const { part } = question;
  const kept = asHeld(game.hand).filter((held) => !selection.includes(held));
  const values = part === "demand" ? [...question.choices, ""] : question.choices;
  const choices = values.map((value) =>
    h(
      "button",
      {
        type: "button",
        [`data-${part}`]: value,
        "data-advised": value === advised[part],
        onclick: () => turn.answer(part, value),
      },
      content(game, kept.map(cardOf), part, value),
      value === advised[part] && h("em", {}, tr("page.table.hint")),
    ),
  );
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const place = choices.findIndex((choice) => choice === event.target);
    if (by) choices.at((place + by) % choices.length)?.focus();
  };
  const title = questionText(game, question);
  return h(
    "div",
    { class: `picker ${part}-picker`, role: "dialog", "aria-label": title, onkeydown },
    h("h2", {}, title),
    button(tr("page.common.cancel"), () => turn.cancel(), { kind: "quiet" }),
    h("div", {}, choices),
  );
}

/**
 * @param {Game} game
 * @param {string[]} kept The cards that will be left in the hand.
 * @param {Question["part"]} part
 * @param {string} value
 */
function content({ rules, players, counts, table }, kept, part, value) {
  if (part === "swap") {
    const seat = Number(value);
    return [
      avatar(seat, players[seat], Boolean(table?.seats[seat].bot)),
      h("b", {}, playerName(players[seat])),
      h("span", {}, tr("page.common.count_cards", { count: counts[seat] })),
    ];
  }
  if (!value) return h("b", {}, tr("page.table.no_demand"));
  const count = kept.filter((card) => (part === "suit" ? suitOf : rankOf)(card) === value).length;
  const held = h("span", {}, tr("page.table.count_in_hand", { count }));
  if (part === "suit")
    return [suitSymbol(value, rules), h("b", {}, capitalised(suitName(value, rules))), held];
  const name = rankName(value, rules);
  return [h("b", { "aria-label": name }, (!rules.faces && rankIndex(value)) || name), held];
}
