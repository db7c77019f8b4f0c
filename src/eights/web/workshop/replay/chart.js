// Each player's chance of winning through the game.

import { fill, h, set, svg } from "../../lib/dom.js";
import { tr } from "../../lib/text.js";
import { percent } from "../parts.js";
import { seatColour, seatKey } from "./board.js";

/** @import { Chances, Mistake, Recording } from "./recording.js" */

const MOST_ROUND_LABELS = 10;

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

  const every = Math.ceil(recording.deals.length / MOST_ROUND_LABELS);
  const rounds = recording.deals.map(
    (deal, round) =>
      round % every === 0 && h("span", { class: "round-mark", "--x": x(deal) }, round + 1),
  );
  const lines = players.map((_, seat) => {
    const points = chances.map(
      (point) => `${x(recording.indexOf(point))},${100 - 100 * point.chances[seat]}`,
    );
    return svg("polyline", { points: points.join(" "), "--line-colour": seatColour(seat) });
  });
  const [cursor, marks] = [h("span", { class: "cursor" }), h("div")];
  const plot = h(
    "div",
    { class: "plot", role: "img", "aria-label": tr("page.replay.each_players_chance_winning") },
    [100, 50, 0].map((level) => h("span", { class: "level", "--y": level }, percent(level / 100))),
    rounds,
    svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, lines),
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
      const pins = mistakes.map((mistake, place) => {
        const index = recording.indexOf(mistake) - 1;
        /** @param {Event} event */
        const onclick = (event) => {
          event.stopPropagation();
          seek(index);
        };
        const y = 100 * chancesAt(index).values[mistake.seat];
        return h("span", { class: "pin", "--x": x(index), "--y": y, onclick }, place + 1);
      });
      // Where pins overlap, the costliest lies on top.
      fill(marks, pins.reverse());
    },
  };
}
