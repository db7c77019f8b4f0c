// Each special card of a game is explained once: when it is first played, or can first be played.

import { cardChip } from "../cards/card.js";
import { rankOf } from "../cards/notation.js";
import { h } from "../lib/dom.js";
import { redraw } from "../lib/live.js";
import { preferences } from "../lib/preferences.js";
import { load, save } from "../lib/storage.js";
import { tr } from "../lib/text.js";
import { iconButton } from "../ui/controls.js";
import { heldCardWords } from "./card-words.js";

/** @import { Game, LogEntry } from "../lib/protocol.js" */
/** @typedef {{ key: string, card: string, note: string }} Tip */

const MOST_KEPT = 400;

/** @returns {string[]} */
const explained = () => load("explained-cards", []);

export class Tips {
  element = h("div", { class: "tip", role: "status" });
  /** @type {Set<string>} Cards that lay on the pile. Their tips wait until they are read. */
  #played = new Set();
  /** @type {Tip | undefined} */
  #current;
  #onDismiss;

  /** @param {() => void} onDismiss */
  constructor(onDismiss) {
    this.#onDismiss = onDismiss;
  }

  /**
   * @param {Game} game
   * @param {LogEntry[]} news
   */
  follow(game, news) {
    for (const { kind, seat, cards = [] } of news)
      if (kind === "played" && seat !== game.seat) for (const card of cards) this.#notePlayed(card);
    if (game.debt || game.halted) this.#notePlayed(game.top);
  }

  /**
   * The latest card's tip comes first.
   * @param {string} card
   */
  #notePlayed(card) {
    this.#played.delete(card);
    this.#played.add(card);
  }

  /** @param {Game} game */
  show(game) {
    const known = explained();
    const tips = [
      ...[...this.#played].toReversed().map((card) => tip(game, card, game.rules.cards[card].note)),
      ...game.playable.map((card) => tip(game, card, heldCardWords(game, card).note)),
    ].filter(({ key, note }) => note && !known.includes(key));
    const isOn = preferences().tips && !game.round_over;
    const current = (this.#current = isOn ? tips[0] : undefined);
    const dismiss = () => {
      this.markRead();
      this.#onDismiss();
    };
    redraw(
      this.element,
      current ?? null,
      () =>
        current &&
        h(
          "div",
          {},
          h("p", {}, cardChip(current.card, game.rules), " ", current.note),
          iconButton("check", tr("page.table.got_it"), dismiss),
        ),
    );
  }

  /** The player has dismissed the tip on show, or has made a move with it in view. */
  markRead() {
    if (this.#current)
      save("explained-cards", [this.#current.key, ...explained()].slice(0, MOST_KEPT));
    this.#current = undefined;
  }
}

/**
 * Cards of one rank that do the same share a tip. So do those that only a level makes special.
 * @param {Game} game
 * @param {string} card
 * @param {string} note
 * @returns {Tip}
 */
function tip({ rules }, card, note) {
  const rank = rules.cards[card].note && rankOf(card);
  return { key: [rules.name, rank, note].join("|"), card, note };
}
