// The review beside a replay: its progress, then the chances and the moves that cost most.

import { fill, h } from "../../lib/dom.js";
import { messageOf } from "../../lib/http.js";
import { tr, withElements } from "../../lib/text.js";
import { button, field, select } from "../../ui/controls.js";
import { announce } from "../../ui/notices.js";
import { panel } from "../../ui/page.js";
import { notice, percent } from "../parts.js";
import { seatKey } from "./board.js";
import { chanceChart } from "./chart.js";
import { retryNote } from "./retry.js";

/** @import { Choices } from "../../ui/controls.js" */
/** @import { Mistake, Recording, Review } from "./recording.js" */

const FEW = 5;
const EVERYONE = "everyone";

/**
 * @param {Recording} recording
 * @param {string | null} ownSeat The reader's, if the link gives it.
 * @param {{ seek(index: number): unknown, jump(index: number): unknown, refresh(): unknown }} replay
 * @param {AbortSignal} signal
 */
export function coach(recording, ownSeat, replay, signal) {
  const { players, bots } = recording.outline;
  const standing = h("div", { class: "panel standing" });
  const element = h("div", { class: "stack coach", tabindex: -1 });
  /** @type {ReturnType<typeof chanceChart> | undefined} */
  let chart;
  /** @type {Mistake[]} */
  let mistakes = [];
  /** @type {{ mistake: Mistake, note: HTMLElement } | null} The one that is being tried again. */
  let retry = null;

  async function run() {
    const bar = h("progress", { "aria-label": tr("page.common.review") });
    const caption = h("p", { class: "muted" }, tr("page.replay.starting_the_review"));
    fill(standing, h("div", {}, caption, bar));
    try {
      const review = await recording.review((done, total) => {
        bar.value = done / (total || 1);
        fill(caption, tr("page.replay.reviewing_each_move_share", { share: percent(bar.value) }));
      }, signal);
      present(review);
      announce(tr("page.replay.review_ready"));
    } catch (error) {
      fill(standing, notice("error", messageOf(error)), button(tr("page.common.try_again"), run));
    }
  }

  /** @param {Review} review */
  function present(review) {
    mistakes = review.mistakes;
    chart = chanceChart(recording, review.chances, replay.seek);
    const list = h("div");
    /** @param {string} whose */
    const showMoves = (whose) => {
      const few = mistakes
        .filter(({ seat }) => [EVERYONE, `${seat}`].includes(whose))
        .slice(0, FEW);
      const none = notice("good", tr("page.replay.no_move_here_clearly"));
      fill(list, few.length ? h("ol", { class: "mistakes plain-list" }, few.map(entry)) : none);
      chart?.mark(few);
    };
    const people = players.flatMap((_, seat) => (bots[seat] ? [] : [`${seat}`]));
    const own = players.some((_, seat) => `${seat}` === ownSeat) ? ownSeat : null;
    const whose = own ?? (people.length === 1 ? people[0] : EVERYONE);
    const seats = /** @type {Choices} */ (players.map((name, seat) => [`${seat}`, name]));
    showMoves(whose);
    const toReview = () => {
      element.focus({ preventScroll: true });
      element.scrollIntoView();
    };
    fill(
      standing,
      h("strong", {}, recording.outline.verdict ?? tr("page.replay.game_not_finished")),
      button(tr("page.common.review"), toReview, { kind: "to-review", icon: "scores" }),
    );
    fill(
      element,
      panel(
        tr("page.replay.accuracy"),
        h("ul", { class: "legend accuracy plain-list" }, review.accuracy.map(accuracyOf)),
        h("small", {}, tr("page.replay.accuracy_means")),
      ),
      panel(
        tr("page.replay.chances_of_winning"),
        chart.element,
        h("small", {}, tr("page.replay.chart_knows_hands")),
      ),
      panel(
        tr("page.replay.costliest_moves"),
        field(
          tr("page.replay.whose_moves"),
          select([[EVERYONE, tr("page.replay.everyone")], ...seats], whose, showMoves),
        ),
        list,
        h("small", {}, tr("page.replay.each_move_judged")),
      ),
    );
    replay.refresh();
  }

  /**
   * @param {number | null} share
   * @param {number} seat
   */
  function accuracyOf(share, seat) {
    const name = h("bdi", { class: "clipped" }, players[seat]);
    return h("li", {}, seatKey(seat), name, h("b", {}, share === null ? "–" : percent(share)));
  }

  /**
   * It leaves out the better move, which would spoil trying again.
   * @param {Mistake} mistake
   * @param {number} place
   */
  function entry(mistake, place) {
    const where = tr("page.replay.round_round_move_move", {
      round: mistake.round,
      move: mistake.move,
    });
    const actions = h(
      "div",
      { class: "row", role: "group", "aria-label": where },
      button(tr("page.replay.try_this_again"), () => tryAgain(mistake)),
      button(tr("page.replay.show_answer"), () => showAnswer(mistake), { kind: "quiet" }),
    );
    return h(
      "li",
      {},
      h("span", { class: "pin" }, place + 1),
      h("div", {}, h("small", {}, where), choice(mistake), cost(mistake), actions),
    );
  }

  /** @param {Mistake} mistake */
  async function tryAgain(mistake) {
    const note = retryNote(mistake, players[mistake.seat], () => showAnswer(mistake));
    retry = { mistake, note };
    await replay.jump(recording.indexOf(mistake) - 1);
    note.focus({ preventScroll: true });
  }

  /** @param {Mistake} mistake */
  function showAnswer(mistake) {
    retry = null;
    return replay.jump(recording.indexOf(mistake) - 1);
  }

  /** @param {Mistake} mistake */
  function choice({ seat, played }) {
    const name = h("bdi", {}, players[seat]);
    return h(
      "span",
      {},
      withElements(tr("page.replay.name_chose_move", { move: played }), { name }),
    );
  }

  /** @param {Mistake} mistake */
  function cost({ loss, round_loss }) {
    const shares = { game: percent(loss), round: percent(round_loss) };
    return h("small", {}, tr("page.replay.chances_given_up", shares));
  }

  run();
  return {
    standing,
    element,
    /**
     * Follow the replay to a step. Gives the mistake that comes next, if one does, and a note on it.
     * While it is tried again, there is only the note and the seat whose view to show.
     * @param {number} index
     * @returns {{ mistake?: Mistake, note?: HTMLElement, onlySeat?: number }}
     */
    showStep(index) {
      chart?.showStep(index);
      const mistake = mistakes.find((mistake) => recording.indexOf(mistake) === index + 1);
      if (retry && retry.mistake === mistake) return { note: retry.note, onlySeat: mistake.seat };
      retry = null;
      const note =
        mistake &&
        h(
          "div",
          { class: "mistake-note" },
          h("small", {}, tr("page.replay.coming_next_move_move", { move: mistake.move })),
          choice(mistake),
          h("strong", {}, tr("page.replay.better_move", { move: mistake.best })),
          h("span", {}, mistake.reason),
          cost(mistake),
        );
      return { mistake, note };
    },
  };
}
