// The middle of the table: the stock, the pile, the suit to follow and the direction of play.

import { cardBack, cardFace, suitSymbol } from "../cards/card.js";
import { cardName, rankName, suitName } from "../cards/notation.js";
import { h, set, svg } from "../lib/dom.js";
import { redraw } from "../lib/live.js";
import { capitalised, joined, tr, withElements } from "../lib/text.js";

/** @import { Game } from "../lib/protocol.js" */

export class Piles {
  stock = h("button", { type: "button", class: "stock", tabindex: -1 }, cardBack());
  pile = h("button", { type: "button", class: "pile" });
  #left = h("span", { class: "stock-count", "aria-hidden": true });
  #suit = h("span", { class: "suit-to-follow", "aria-hidden": true });
  #debt = h("b", { class: "debt", "aria-hidden": true });
  #direction = h("span", { class: "direction", role: "img" }, arrow(), arrow());
  #piles = h("div", { class: "piles" }, [
    this.#direction,
    this.stock,
    this.pile,
    this.#left,
    this.#suit,
    this.#debt,
  ]);
  element = h("div", { class: "middle" }, this.#piles);
  /** The top card and what it asks of the next player, in words. */
  description = "";

  box() {
    return this.#piles.getBoundingClientRect();
  }

  /** @param {Game} game */
  show(game) {
    const { rules, top, under, matches, demand, debt, halted, halts, stock } = game;
    const { badge } = rules.cards[top];
    // What is owed or demanded comes before what would match.
    const anything = game.anything && !debt && !halted && !demand;
    const named = demand ? null : game.named;
    const demanded = demand && tr("page.table.rank_demanded", { rank: rankName(demand, rules) });
    const [first, second] = matches.map((suit) => suitName(suit, rules));
    this.description = joined([
      tr("page.table.top_card_card", { card: cardName(top, rules) }),
      !rules.faces && badge,
      named && tr("page.table.suit_named", { suit: suitName(named, rules) }),
      demanded,
      anything && tr("page.table.anything_goes"),
      second && tr("page.table.first_or_second_match", { first, second }),
      debt && tr("page.table.count_cards_owed", { count: debt }),
      halted && tr("page.table.player_move_must_answer"),
    ]);
    set(this.pile, { "aria-label": this.description });
    redraw(this.pile, [under, top], () =>
      [...under, top].map((card, at) =>
        h("span", { "--tilt": tilt(card) }, cardFace(card, at < under.length ? "" : badge, rules)),
      ),
    );
    set(this.stock, {
      "aria-label": tr("page.table.stock_count_cards", { count: stock }),
      "data-empty": !stock,
      "data-wanted": game.can_draw && !game.playable.length,
    });
    this.#left.textContent = tr("page.table.count_left", { count: stock });
    const hidden = !demanded && !anything && !first;
    set(this.#suit, { hidden, "data-named": named !== null, "data-demand": Boolean(demand) });
    redraw(this.#suit, [matches, anything, demanded], () =>
      anything ? tr("page.common.anything_goes") : demanded || (first && suits(matches, rules)),
    );
    set(this.#debt, { hidden: !debt && !halted }).textContent = halted
      ? joined([tr("page.table.stop"), halts > 1 && `×${halts}`], " ")
      : `+${debt}`;
    set(this.#direction, {
      "aria-label":
        game.direction > 0
          ? tr("page.table.play_goes_clockwise")
          : tr("page.table.play_goes_anticlockwise"),
      "--direction": game.direction,
    });
  }
}

/**
 * @param {string[]} matches
 * @param {Game["rules"]} rules
 */
function suits([first, second], rules) {
  if (second)
    return withElements(tr("page.table.first_or_second"), {
      first: suitSymbol(first),
      second: suitSymbol(second),
    });
  return [suitSymbol(first, rules), capitalised(suitName(first, rules))];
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
