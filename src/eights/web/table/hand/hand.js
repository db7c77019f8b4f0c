// The player's own cards: one stop for Tab, with the arrow keys moving inside it.

import { cardFace } from "../../cards/card.js";
import { JOKER, RANKS, cardName, rankOf } from "../../cards/notation.js";
import { arrange, h, set } from "../../lib/dom.js";
import { redraw } from "../../lib/live.js";
import { preferences } from "../../lib/preferences.js";
import { joined, tr } from "../../lib/text.js";
import { heldCardWords } from "../card-words.js";
import { layOutHand } from "./layout.js";
import { asHeld, cardOf, firstCards, followers } from "../move/selection.js";

/** @import { Game } from "../../lib/protocol.js" */
/** @import { Held } from "../move/selection.js" */

export class Hand {
  #cards = h("div", { class: "hand-cards" });
  element = h(
    "div",
    { class: "hand", role: "toolbar", "aria-label": tr("page.table.your_hand") },
    this.#cards,
  );
  /** @type {Map<Held, HTMLButtonElement>} In the order shown. */
  buttons = new Map();
  /** @type {HTMLElement | undefined} */
  #lastSelected;
  #onTap;

  /** @param {(held: Held) => void} onTap */
  constructor(onTap) {
    this.#onTap = onTap;
  }

  /**
   * @param {Game} game
   * @param {Held[]} selection
   */
  show(game, selection) {
    const focused = this.#focusedPlace();
    this.buttons = new Map(
      sorted(game.hand).map((held) => [held, this.buttons.get(held) ?? this.#button(held)]),
    );
    const buttons = [...this.buttons.values()];
    arrange(this.#cards, buttons);
    this.#lastSelected = this.buttons.get(selection.at(-1) ?? "");
    const [first, next] = [firstCards(game), followers(game, selection)];
    for (const [held, button] of this.buttons) {
      const card = cardOf(held);
      const order = selection.indexOf(held) + 1;
      const follows = !order && next.includes(card);
      const playable = first.includes(card);
      const status = follows
        ? tr("page.table.can_be_added")
        : playable && tr("page.table.playable");
      const { badge, note, wildNow } = heldCardWords(game, card);
      const effects = [
        game.rules.cards[card].badge,
        wildNow && tr("page.table.wild_at_your_level"),
      ];
      redraw(button, badge, () => cardFace(card, badge, game.rules));
      set(button, {
        "aria-label": joined([cardName(card, game.rules), ...effects, status]),
        title: note || null,
        "data-wild": wildNow,
        "aria-pressed": order > 0,
        "data-playable": playable,
        "data-mark": follows ? "+" : order && selection.length > 1 ? order : null,
      });
    }
    set(this.element, { "data-choosing": game.options !== null });
    if (focused >= 0 && this.#focusedPlace() < 0) (buttons[focused] ?? buttons.at(-1))?.focus();
    if (this.#focusedPlace() < 0) this.#makeTabStop(this.#firstChoice());
  }

  /** @param {{ height: number, cardWidth: number }} room */
  layOut(room) {
    const width = this.#cards.clientWidth;
    const { cardWidth, lift, height, places } = layOutHand(this.buttons.size, { ...room, width });
    set(this.element, {
      "--card-width": `${cardWidth}px`,
      "--lift": `${lift}px`,
      "--height": `${height}px`,
      "--room": `${room.height}px`,
      "data-scrolls": height > room.height,
    });
    [...this.buttons.values()].forEach((button, index) => {
      const { x, y, lean } = places[index];
      set(button, { "--x": `${x}px`, "--y": `${y}px`, "--lean": lean });
    });
  }

  focus() {
    this.#firstChoice()?.focus();
  }

  /**
   * Move the focus along the hand, or into it.
   * @param {number} by
   * @param {boolean} [playableOnly]
   */
  step(by, playableOnly = false) {
    const buttons = [...this.buttons.values()].filter(
      (button) => !playableOnly || button.matches(":focus, [data-playable], [data-mark]"),
    );
    const place = buttons.findIndex((button) => button === document.activeElement);
    (place < 0 ? this.#firstChoice() : buttons.at((place + by) % buttons.length))?.focus();
  }

  /** @param {Held} held */
  #button(held) {
    const attributes = { type: "button", class: "held", tabindex: -1, "data-held": cardOf(held) };
    const button = h("button", attributes);
    button.addEventListener("click", () => this.#onTap(held));
    button.addEventListener("focus", () => this.#makeTabStop(button));
    return button;
  }

  /** Where the keyboard enters the hand: on the card that plays the selection, if there is one. */
  #firstChoice() {
    const buttons = [...this.buttons.values()];
    const playable = buttons.find((button) => button.hasAttribute("data-playable"));
    return this.#lastSelected ?? playable ?? buttons.at(0);
  }

  #focusedPlace() {
    return [...this.buttons.values()].findIndex((button) => button === document.activeElement);
  }

  /** @param {HTMLElement | undefined} stop */
  #makeTabStop(stop) {
    for (const button of this.buttons.values()) button.tabIndex = button === stop ? 0 : -1;
  }
}

/** @param {string[]} hand It comes by suit, then rank. */
function sorted(hand) {
  const place = (/** @type {string} */ card) => [...RANKS, JOKER].indexOf(rankOf(card));
  return asHeld(
    preferences().sortBy === "rank" ? hand.toSorted((a, b) => place(a) - place(b)) : hand,
  );
}
