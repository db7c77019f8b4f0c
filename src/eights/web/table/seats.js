// The players round the table, clockwise from the viewer's left.

import { arrange, h, set } from "../lib/dom.js";
import { redraw } from "../lib/live.js";
import { scoreText } from "../lib/scores.js";
import { capitalised, joined, tr } from "../lib/text.js";
import { avatar, playerName } from "../ui/avatar.js";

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
    this.#seats.forEach((element, seat) => showSeat(element, game, seat, viewer));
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
 * @param {number | null} viewer
 */
function showSeat(element, game, seat, viewer) {
  const { rules } = game;
  const [name, count, level] = [game.players[seat], game.counts[seat], game.levels[seat]];
  const sitter = game.table?.seats[seat];
  const isBot = Boolean(sitter?.bot || sitter?.stand_in || sitter?.program);
  const place = rules.scoring === "places" ? game.out.indexOf(seat) + 1 : 0;
  const isOut = place > 0 || !game.active.includes(seat);
  const call = alertOf(game, seat);
  const gone = place ? tr("page.table.place", { place }) : tr("page.common.out");
  const status = isOut ? gone : absence(game, seat);
  const partner = game.partners[seat];
  // Partners wear the same letter, and the viewer's own is named.
  const team = partner !== null && "ABCDE"[Math.min(seat, partner)];
  const isPartner = partner !== null && partner === viewer;
  const hurried = sitter?.hurried && tr("page.table.hurried");
  const program = sitter?.program && tr("page.common.program");
  const levelName = level > 0 && tr("page.common.level_level", { level });
  // In a countdown the level is what counts, and one round may be the whole game.
  const score = levelName || scoreText(game.scores[seat], rules.scoring);
  const facts = joined([
    tr("page.common.count_cards", { count }),
    partner !== null && tr("page.table.partner_of", { name: game.players[partner] }),
    score,
    call,
    status,
    hurried,
    program,
    seat === game.dealer && tr("page.table.dealer"),
    seat === game.turn && tr("page.table.to_play"),
  ]);
  set(element, {
    role: "img",
    "aria-label": `${name}: ${facts}`,
    title: name,
    "data-seat": seat,
    "data-turn": seat === game.turn,
    "data-faded": Boolean(status),
  });
  // There is room for one tag. The faded figure, or the bot's face, shows the status as well.
  const tag = call || status || hurried || program || (isPartner && tr("page.table.partner"));
  redraw(element, [name, count, level, score, isBot, tag], () => [
    h(
      "div",
      { class: "seat-figure" },
      fan(Math.min(count, MOST_IN_FAN)),
      avatar(seat, name, isBot),
      level > 0 && h("b", { class: "seat-level", title: levelName }, `★${level}`),
      team && h("b", { class: "seat-team", "data-team": team }, team),
      !isOut && h("b", { class: "seat-count" }, count),
    ),
    h("span", { class: "seat-name" }, playerName(name)),
    h("span", { class: "seat-score" }, score),
    tag && h("span", { class: call ? "seat-tag clipped call" : "seat-tag clipped" }, tag),
  ]);
}

/**
 * @param {Game} game
 * @param {number} seat
 */
function alertOf({ exposed, waits, called, counts, rules }, seat) {
  if (seat === exposed) return tr("page.table.no_call");
  if (waits[seat]) return tr("page.table.misses_count", { count: waits[seat] });
  return called[seat] && counts[seat] > 0 && capitalised(rules.call_word);
}

/**
 * @param {Game} game
 * @param {number} seat
 */
function absence(game, seat) {
  const sitter = game.table?.seats[seat];
  if (sitter?.stand_in) return tr("page.table.bot_plays");
  return sitter?.presence && sitter.presence !== "present" ? tr("page.common.away") : null;
}

/** @param {number} count */
function fan(count) {
  return Array.from({ length: count }, (_, index) =>
    h("i", { "--place": index - (count - 1) / 2 }),
  );
}
