// Trying a mistake again: the likely moves, and what comes of the one that is picked.

import { fill, h, set } from "../../lib/dom.js";
import { capitalised, tr } from "../../lib/text.js";
import { button } from "../../ui/controls.js";
import { announce } from "../../ui/notices.js";

/** @import { Mistake } from "./recording.js" */

/**
 * @param {Mistake} mistake
 * @param {string} name Its player's.
 * @param {() => unknown} reveal Shows the answer with all hands open.
 */
export function retryNote(mistake, name, reveal) {
  const verdict = h("strong");
  const why = h("span");
  const answer = button(tr("page.replay.show_answer"), reveal);
  const moves = mistake.retries.map(({ move, spoken, good }) => {
    const pick = () => {
      const isSame = move === mistake.played;
      const wrong = isSame ? tr("page.replay.same_move") : tr("page.replay.not_that_one");
      const right = move === mistake.best ? tr("page.replay.found_it") : tr("page.replay.as_good");
      fill(verdict, good ? right : wrong);
      fill(why, move === mistake.best && mistake.reason);
      set(choice, { "data-verdict": good ? "good" : "bad" });
      announce(`${verdict.textContent} ${why.textContent}`);
    };
    const choice = button(capitalised(move), pick, { "aria-label": capitalised(spoken) });
    return choice;
  });
  return h(
    "div",
    { class: "mistake-note retry", tabindex: -1 },
    h("span", {}, tr("page.replay.find_better", { name })),
    h("div", { class: "row" }, moves),
    verdict,
    why,
    h("div", { class: "row" }, answer),
  );
}
