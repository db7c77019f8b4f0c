// The middle of the table: the stock, the pile, the suit to follow and the direction of play.

import { cardBack, cardFace, suitSymbol } from "../cards/card.js";
import { SUIT_NAMES, cardName } from "../cards/notation.js";
import { h, set, svg } from "../lib/dom.js";
import { redraw } from "../lib/live.js";
import { capitalised, counted } from "../lib/text.js";

/** @import { Game } from "../lib/protocol.js" */

export class Piles {
  stock = h("button", { type: "button", class: "stock", tabindex: -1 }, cardBack());
  pile = h("button", { type: "button", class: "pile" });
  #left = h("span", { class: "stock-count", "aria-hidden": true });
  #suit = h("span", { class: "suit-to-follow", "aria-hidden": true });
  #debt = h("b", { class: "debt", "aria-hidden": true });
  #direction = h("span", { class: "direction", role: "img" }, arrow(), arrow());
  element = h(
    "div",
    { class: "middle" },
    h(
      "div",
      { class: "piles" },
      this.#direction,
      this.stock,
      this.pile,
      this.#left,
      this.#suit,
      this.#debt,
    ),
  );

  /** @param {Game} game */
  show(game) {
    const { top, under, suit, named, debt } = game;
    const suitName = SUIT_NAMES[suit];
    const facts = [
      cardName(top),
      named && `${suitName} named`,
      debt && `${counted(debt, "card")} owed`,
    ];
    set(this.pile, { "aria-label": `Top card: ${facts.filter(Boolean).join(", ")}` });
    redraw(this.pile, [under, top], () =>
      [...under, top].map((card) =>
        h("span", { "--tilt": tilt(card) }, cardFace(card, game.rules.cards[card].badge)),
      ),
    );
    set(this.stock, {
      "aria-label": `Stock: ${counted(game.stock, "card")}`,
      "data-empty": !game.stock,
      "data-wanted": game.can_draw && !game.playable.length,
    });
    this.#left.textContent = `${game.stock} left`;
    set(this.#suit, { "data-named": named !== null });
    redraw(this.#suit, suit, () => [suitSymbol(suit), capitalised(suitName)]);
    set(this.#debt, { hidden: !debt }).textContent = `+${debt}`;
    set(this.#direction, {
      "aria-label": `Play goes ${game.direction > 0 ? "clockwise" : "anticlockwise"}`,
      "--direction": game.direction,
    });
  }
}

function arrow() {
  const d = "M4 15Q60-7 114 14M108 5l6 9-11 2";
  return svg("svg", { viewBox: "0 0 120 20" }, svg("path", { d }));
}

/**
 * From -1 to 1. It depends on the card alone, so a card lies still when another lands on it.
 * @param {string} card
 */
function tilt(card) {
  return ((card.charCodeAt(0) * 5 + card.charCodeAt(card.length - 1) * 3) % 11) / 5 - 1;
}
