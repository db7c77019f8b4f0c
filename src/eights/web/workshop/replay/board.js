// One step of a replay: the pile, what just happened, and every hand face up.

import { cardBack, cardChip, cardFace } from "../../cards/card.js";
import { rankName, suitName } from "../../cards/notation.js";
import { h, set } from "../../lib/dom.js";
import { scoreText } from "../../lib/scores.js";
import { capitalised, tr } from "../../lib/text.js";

/** @import { Mistake, Outline, Step } from "./recording.js" */

// With more, whole cards would push the last hands off the screen.
const MOST_HANDS_OF_FACES = 5;

/**
 * @param {Outline} outline
 * @param {Step} step
 * @param {Mistake} [mistake] The move that comes next, if it is one.
 * @param {number} [onlySeat] Show no more than this seat could see.
 */
export function board({ rules, players }, step, mistake, onlySeat) {
  /** @param {string} card */
  const face = (card) => cardFace(card, rules.cards[card].badge, rules);
  const draw =
    players.length > MOST_HANDS_OF_FACES
      ? (/** @type {string} */ card) => cardChip(card, rules)
      : face;
  const facts = [
    step.named && tr("page.table.suit_named", { suit: capitalised(suitName(step.named, rules)) }),
    step.demand && tr("page.table.rank_demanded", { rank: rankName(step.demand, rules) }),
    step.anything && !step.debt && !step.halted && !step.demand && tr("page.common.anything_goes"),
    step.debt > 0 && tr("page.replay.owed_count", { count: step.debt }),
    step.halted && tr("page.replay.miss_a_turn"),
    step.direction < 0 && tr("page.replay.reversed"),
  ];
  const hands = players.map((name, seat) => {
    const better = new Set(seat === mistake?.seat ? mistake.cards : []);
    const isHidden = onlySeat !== undefined && seat !== onlySeat;
    const cards = step.hands[seat].map((card) =>
      set(draw(card), { "data-better": better.delete(card) }),
    );
    const tags = [
      seat === step.turn && tr("page.replay.to_move"),
      step.called[seat] && capitalised(rules.call_word),
      step.levels.length > 0 && tr("page.replay.level_level", { level: step.levels[seat] }),
      step.waits[seat] > 0 && tr("page.table.misses_count", { count: step.waits[seat] }),
      step.out.includes(seat) && tr("page.table.place", { place: step.out.indexOf(seat) + 1 }),
      !step.active.includes(seat) && tr("page.common.out"),
    ];
    return h(
      "li",
      { class: "open-hand", "data-turn": seat === step.turn },
      h(
        "div",
        { class: "whose" },
        seatKey(seat),
        h("bdi", { class: "clipped" }, name),
        tags.map(tag),
        isHidden && tag(tr("page.common.count_cards", { count: cards.length })),
        h("small", {}, scoreText(step.scores[seat], rules.scoring)),
      ),
      !isHidden && h("div", { class: "open-cards" }, cards),
    );
  });
  return [
    h(
      "div",
      { class: "centre" },
      h(
        "figure",
        {},
        cardBack(),
        h("figcaption", {}, tr("page.replay.stock_size", { size: step.stock })),
      ),
      h("figure", {}, face(step.top), h("figcaption", {}, tr("page.replay.top"))),
      h(
        "div",
        { class: "told" },
        // The lines name the cards that others drew.
        onlySeat === undefined && step.lines.map((line) => h("p", {}, line)),
        h("div", { class: "row" }, facts.map(tag)),
      ),
    ),
    h("ul", { class: "open-hands plain-list" }, hands),
  ];
}

/**
 * A sample of the seat's line in the chart.
 * @param {number} seat
 */
export function seatKey(seat) {
  return h("span", { class: "seat-key", "--line-colour": seatColour(seat) });
}

/** @param {number} seat */
export function seatColour(seat) {
  return `var(--seat-${seat})`;
}

/** @param {string | false | null} text */
function tag(text) {
  return text && h("span", { class: "flag" }, text);
}
