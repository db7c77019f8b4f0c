// The last moves, in the line or two above the prompt. Only whole sentences are shown.

import { h } from "../lib/dom.js";
import { redraw } from "../lib/live.js";
import { byMove } from "../lib/log.js";
import { shortName } from "../lib/text.js";

/** @import { Game } from "../lib/protocol.js" */

export class LastMoves {
  element = h("div", { class: "last-moves", "aria-hidden": true });

  /** @param {Game} game */
  show({ log, players }) {
    const longestFirst = players.toSorted((a, b) => b.length - a.length);
    const shorten = (/** @type {string} */ sentence) =>
      longestFirst.reduce((text, name) => text.replaceAll(name, () => shortName(name)), sentence);
    const moves = byMove(log).slice(-2);
    redraw(this.element, moves, () =>
      moves.map((sentences) =>
        h(
          "p",
          {},
          sentences.map((sentence) => h("span", {}, `${shorten(sentence)} `)),
        ),
      ),
    );
  }

  /** Of the sentences on show. */
  get height() {
    return [...this.element.querySelectorAll("p")].reduce((sum, p) => sum + p.offsetHeight, 0);
  }

  /** Leave out the earlier move, and then the last move's effects from the end, until it fits. */
  fit() {
    const [last, earlier] = [...this.element.querySelectorAll("p")].reverse();
    const effects = [...(last?.querySelectorAll("span") ?? [])].slice(1).reverse();
    const optional = earlier ? [earlier, ...effects] : effects;
    for (const part of optional) part.hidden = false;
    for (const part of optional) part.hidden = this.height > this.element.clientHeight + 1;
  }
}
