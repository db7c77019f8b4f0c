// The players round the table, clockwise from the viewer's left.

import { arrange, h, set } from "../lib/dom.js";
import { redraw } from "../lib/live.js";
import { counted } from "../lib/text.js";
import { avatar } from "../ui/avatar.js";

/** @import { Game } from "../lib/protocol.js" */

const MOST_IN_FAN = 9;

export class Seats {
  #sides = ["left", "far", "right"].map((side) => h("div", { class: `seats ${side}` }));
  element = h("div", { class: "others" }, this.#sides);
  /** The viewer's own seat, which sits by the hand. */
  near = h("div", { class: "seats near" });
  /** @type {HTMLElement[]} */
  #seats = [];

  /**
   * @param {Game} game
   * @param {number | null} viewer
   */
  show(game, viewer) {
    this.#seats = game.players.map((_, seat) => this.#seats[seat] ?? h("div", { class: "seat" }));
    this.#seats.forEach((element, seat) => showSeat(element, game, seat));
    const others =
      viewer === null
        ? this.#seats
        : [...this.#seats.slice(viewer + 1), ...this.#seats.slice(0, viewer)];
    const aside = others.length < 3 ? 0 : others.length < 7 ? 1 : 2;
    const [left, far, right] = this.#sides;
    arrange(left, others.slice(0, aside));
    arrange(far, others.slice(aside, others.length - aside));
    arrange(right, others.slice(others.length - aside));
    arrange(this.near, viewer === null ? [] : [this.#seats[viewer]]);
  }

  /** @param {number} seat */
  anchor(seat) {
    return this.#seats[seat].querySelector(".avatar") ?? this.#seats[seat];
  }
}

/**
 * @param {HTMLElement} element
 * @param {Game} game
 * @param {number} seat
 */
function showSeat(element, game, seat) {
  const [name, count, score] = [game.players[seat], game.counts[seat], game.scores[seat]];
  const isBot = Boolean(game.table?.seats[seat].bot);
  const isOut = !game.active.includes(seat);
  const tags = [game.called[seat] && "Last turn", isOut ? "Out" : absence(game, seat)];
  const facts = [counted(count, "card"), counted(score, "point"), ...tags];
  if (seat === game.dealer) facts.push("dealer");
  if (seat === game.turn) facts.push("to play");
  set(element, {
    role: "img",
    "aria-label": `${name}: ${facts.filter(Boolean).join(", ")}`,
    title: name,
    "data-seat": seat,
    "data-turn": seat === game.turn,
    "data-out": isOut,
  });
  redraw(element, [name, count, score, isBot, tags], () => [
    h(
      "div",
      { class: "seat-figure" },
      fan(Math.min(count, MOST_IN_FAN)),
      avatar(seat, name, isBot),
      !isOut && h("b", { class: "seat-count" }, count),
    ),
    h("bdi", { class: "seat-name clipped" }, name),
    h("span", { class: "seat-score" }, `${score} pts`),
    h(
      "div",
      { class: "seat-tags" },
      tags.map((tag, index) => tag && h("span", { class: index ? "tag" : "tag call" }, tag)),
    ),
  ]);
}

/**
 * @param {Game} game
 * @param {number} seat
 */
function absence(game, seat) {
  const sitter = game.table?.seats[seat];
  if (sitter?.stand_in) return "Bot plays";
  return sitter?.presence && sitter.presence !== "present" ? "Away" : null;
}

/** @param {number} count */
function fan(count) {
  return Array.from({ length: count }, (_, index) =>
    h("i", { "--place": index - (count - 1) / 2 }),
  );
}
