// Catch, cut in and challenge. Their buttons are there all game, and only light up, so that none
// can appear under a finger that was aiming at something else.

import { h, set } from "../../lib/dom.js";
import { tr } from "../../lib/text.js";
import { button } from "../../ui/controls.js";

/** @import { Game } from "../../lib/protocol.js" */
/** @import { Turn } from "./turn.js" */

export class QuickMoves {
  /** @param {() => Turn} turn */
  constructor(turn) {
    /** @type {Record<string, HTMLElement>} */
    this.buttons = {
      catch: button("", () => turn().catchOut(), { "aria-keyshortcuts": "C" }),
      cut_in: button("", () => turn().cutIn(), { "aria-keyshortcuts": "X" }),
      challenge: button("", () => turn().challenge(), { "aria-keyshortcuts": "B" }),
    };
    this.element = h("div", { class: "quick-moves" }, Object.values(this.buttons));
  }

  /**
   * @param {Game} game
   * @param {boolean} isShared Whether several people use this device.
   */
  show(game, isShared) {
    const offered = game.rules.quick_moves;
    /** @type {Record<string, string>} */
    const labels = {
      catch: tr("page.table.catch"),
      cut_in: isShared ? tr("page.table.no_cutting_in") : tr("page.table.cut_in"),
      challenge: tr("page.table.challenge"),
    };
    const open = chances(game);
    this.element.hidden = !offered.length;
    for (const [move, element] of Object.entries(this.buttons)) {
      set(element, { hidden: !offered.includes(move), "aria-disabled": !open[move] });
      element.textContent = labels[move];
    }
  }
}

/**
 * What this device could do at once, each as a sentence for a screen reader.
 * @param {Game} game
 * @returns {Record<string, string | false>}
 */
export function chances({ offer, options, can_challenge, exposed, players }) {
  return {
    catch: !!offer?.catch && tr("page.table.you_can_catch", { name: players[exposed ?? 0] }),
    call: !!offer?.call && tr("page.table.you_can_still_call"),
    cut_in: !!offer?.cut_in && tr("page.table.you_can_cut_in"),
    challenge: !!options && can_challenge && tr("page.table.you_can_challenge"),
  };
}
