// Each player's chance of winning through the game.

import { fill, h, set, svg } from "../../lib/dom.js";
import { tr } from "../../lib/text.js";
import { percent } from "../parts.js";
import { seatColour, seatKey } from "./board.js";

/** @import { Chances, Mistake, Recording } from "./recording.js" */

// In hundredths of the plot's width. That is 28 pixels on the narrowest phone.
const LEAST_GAP = 12;

/**
 * @param {Recording} recording
 * @param {Chances[]} chances
 * @param {(index: number) => unknown} seek
 */
export function chanceChart(recording, chances, seek) {
  const { players } = recording.outline;
  const last = Math.max(1, recording.length - 1);
  /** @param {number} index */
  const x = (index) => (100 * index) / last;
  /**
   * A long game has chances for only some of its steps. Between those, they are read off the line.
   * @param {number} index
   */
  const chancesAt = (index) => {
    const before = chances.findLast((point) => recording.indexOf(point) <= index) ?? chances[0];
    const after = chances.find((point) => recording.indexOf(point) >= index) ?? before;
    const [from, to] = [recording.indexOf(before), recording.indexOf(after)];
    const part = to > from ? (index - from) / (to - from) : 0;
    const values = before.chances.map(
      (value, seat) => value + part * (after.chances[seat] - value),
    );
    return { values, isBetween: from !== index };
  };

  let labelled = -LEAST_GAP;
  const rounds = recording.deals.map((deal, round) => {
    if (x(deal) - labelled < LEAST_GAP) return null;
    labelled = x(deal);
    return h("span", { class: "round-mark", "--x": labelled }, round + 1);
  });
  const lines = players.map((_, seat) => {
    const points = chances.map(
      (point) => `${x(recording.indexOf(point))},${100 - 100 * point.chances[seat]}`,
    );
    return svg("polyline", { points: points.join(" "), "--line-colour": seatColour(seat) });
  });
  const stems = svg("g");
  const [cursor, marks] = [h("span", { class: "cursor" }), h("div")];
  const plot = h(
    "div",
    { class: "plot", role: "img", "aria-label": tr("page.replay.each_players_chance_winning") },
    [100, 50, 0].map((level) => h("span", { class: "level", "--y": level }, percent(level / 100))),
    rounds,
    svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, stems, lines),
    cursor,
    marks,
  );
  /** @param {MouseEvent} event */
  const point = (event) => {
    const { left, width } = plot.getBoundingClientRect();
    seek(Math.round((last * (event.clientX - left)) / width));
  };
  plot.addEventListener("click", point);
  plot.addEventListener("pointermove", (event) => event.buttons === 1 && point(event));
  // Or Chromium makes a fling of a slide along it, and the next tap only stops that.
  let start = { clientX: 0, clientY: 0 };
  plot.addEventListener("pointerdown", (event) => (start = event));
  const claimSlide = (/** @type {TouchEvent} */ event) => {
    const { clientX, clientY } = event.changedTouches[0];
    const isSideways = Math.abs(clientX - start.clientX) > Math.abs(clientY - start.clientY);
    if (isSideways && event.cancelable) event.preventDefault();
  };
  plot.addEventListener("touchmove", claimSlide, { passive: false });
  const legend = h("ul", { class: "legend plain-list" });

  return {
    element: h("div", { class: "chances" }, plot, h("small", {}, tr("page.replay.round")), legend),
    /** @param {number} index */
    showStep(index) {
      set(cursor, { "--x": x(index) });
      const { values, isBetween } = chancesAt(index);
      const entries = values.map((chance, seat) => {
        const name = h("bdi", { class: "clipped" }, players[seat]);
        return h("li", {}, seatKey(seat), name, h("b", {}, isBetween && "≈ ", percent(chance)));
      });
      fill(legend, entries);
    },
    /** @param {Mistake[]} mistakes */
    mark(mistakes) {
      const pins = mistakes
        .map((mistake, place) => ({ mistake, place, index: recording.indexOf(mistake) - 1 }))
        .toSorted((a, b) => a.index - b.index);
      const xs = spread(pins.map(({ index }) => x(index)));
      const heads = pins.map(({ place, index }, n) => {
        /** @param {Event} event */
        const onclick = (event) => {
          event.stopPropagation();
          seek(index);
        };
        return h("span", { class: "pin", "--x": xs[n], onclick }, place + 1);
      });
      const leads = pins.map(({ mistake, index }, n) => {
        const y = 100 - 100 * chancesAt(index).values[mistake.seat];
        return svg("path", { d: `M${xs[n]} -8L${x(index)} 0V${y}` });
      });
      fill(marks, heads);
      stems.replaceChildren(...leads);
    },
  };
}

/**
 * Rising places from 0 to 100, moved apart where they are too close.
 * @param {number[]} places
 */
function spread(places) {
  let previous = -LEAST_GAP;
  return places.map((place, n) => {
    const furthest = 100 - LEAST_GAP * (places.length - 1 - n);
    previous = Math.min(Math.max(place, previous + LEAST_GAP), furthest);
    return previous;
  });
}
