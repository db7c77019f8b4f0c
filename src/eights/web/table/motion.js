// Cards in flight. The table is drawn in its new position first, so no flight can delay play.

import { cardBack } from "../cards/card.js";
import { h } from "../lib/dom.js";
import { wantsMotion } from "../lib/preferences.js";
import { cardOf } from "./move/selection.js";

/** @import { Game, LogEntry } from "../lib/protocol.js" */
/** @import { Hand } from "./hand/hand.js" */
/** @import { Piles } from "./piles.js" */
/** @import { Seats } from "./seats.js" */

const FLIGHT = { duration: 420, easing: "cubic-bezier(0.3, 0.3, 0.2, 1)" };
const GAP_MS = 90;
const MOST_SHOWN = 5;

/**
 * Call it before drawing an update, and call what it returns afterwards.
 * @param {{ hand: Hand, piles: Piles, seats: Seats }} parts
 * @param {Game} game
 * @param {LogEntry[]} news
 */
export function prepareFlights({ hand, piles, seats }, game, news) {
  if (!news.length || document.hidden || !wantsMotion()) return () => {};
  const before = new Map([...hand.buttons].map(([held, button]) => [held, box(button)]));

  return () => {
    const stock = box(piles.stock);
    const isDeal = news.some(({ kind }) => kind === "dealt");
    const arrivals = [...hand.buttons].filter(([held]) => isDeal || !before.has(held));
    let delay = 0;

    /** @type {(seat: number, count: number, start: number) => void} */
    const give = (seat, count, start) => {
      const flights =
        seat === game.seat && hand.buttons.size
          ? arrivals.splice(0, count).map(([, card]) => flyIn.bind(null, card, stock))
          : Array(Math.min(count, MOST_SHOWN)).fill(
              flyOut.bind(null, piles.stock, box(seats.anchor(seat))),
            );
      flights.forEach((fly, index) => fly(start + index * GAP_MS));
    };

    if (isDeal) {
      game.active.forEach((seat, place) => give(seat, game.counts[seat], place * 30));
      return;
    }
    for (const { kind, seat = 0, other = 0, cards = [], count = 0 } of news) {
      if (kind === "gave_hand") {
        const [from, to] = [seat, other].map((each) => box(seats.anchor(each)));
        const own = other === game.seat ? [...hand.buttons.values()] : [];
        own.forEach((card, index) => flyIn(card, from, delay + index * 30));
        for (let index = 0; !own.length && index < Math.min(count, MOST_SHOWN); index++)
          flyOut(piles.stock, to, delay + index * GAP_MS, from);
      }
      if (kind === "drew") give(seat, count, delay);
      if (kind === "reshuffled") flyIn(piles.stock, box(piles.pile), delay);
      if (kind === "played") {
        const landed = [...piles.pile.children].slice(-cards.length);
        cards.slice(-landed.length).forEach((card, index) => {
          const own = seat === game.seat && [...before].find(([held]) => cardOf(held) === card);
          flyIn(landed[index], own ? own[1] : box(seats.anchor(seat)), delay + index * GAP_MS);
        });
        delay += cards.length * GAP_MS + FLIGHT.duration / 2;
      }
    }
  };
}

/**
 * Bring a card that is already in its place from somewhere else.
 * @param {Element} card
 * @param {DOMRect} from
 * @param {number} delay
 */
function flyIn(card, from, delay) {
  const transform = [shift(box(card), from), "none"];
  card.animate({ transform }, { ...FLIGHT, delay });
  if (delay) card.animate({ opacity: [0, 0] }, delay);
}

/**
 * Send a face-down card to someone whose hand is not shown, from the stock or from a seat.
 * @param {Element} stock
 * @param {DOMRect} to
 * @param {number} delay
 * @param {DOMRect} [from]
 */
function flyOut(stock, to, delay, from) {
  const card = h("span", { class: "flying" }, cardBack());
  stock.append(card);
  const start = from ? shift(box(card), from) : "none";
  const frames = { transform: [start, shift(box(card), to)], opacity: [1, 1, 1, 0.3] };
  const duration = FLIGHT.duration * (from ? 2 : 1);
  card.animate(frames, { duration, easing: "ease-in-out", delay, fill: "backwards" }).onfinish = () => card.remove();
}

/** @param {Element} element */
const box = (element) => element.getBoundingClientRect();

/**
 * The transform that lays one box over another.
 * @param {DOMRect} own
 * @param {DOMRect} other
 */
function shift(own, other) {
  const x = other.x + other.width / 2 - own.x - own.width / 2;
  const y = other.y + other.height / 2 - own.y - own.height / 2;
  return `translate(${x}px, ${y}px) scale(${other.width / own.width})`;
}
