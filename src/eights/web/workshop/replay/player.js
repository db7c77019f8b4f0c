// A replay: the board, the controls that step through it, and the coach.

import { fill, h, set } from "../../lib/dom.js";
import { tr } from "../../lib/text.js";
import { iconButton } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { announce, reportError } from "../../ui/notices.js";
import { board } from "./board.js";
import { coach } from "./coach.js";

/** @import { Recording } from "./recording.js" */

/** @typedef {{ step: number, seat: string | null }} Start The step and the seat to open on. */

const STEP_MS = 1100;
const SETTLE_MS = 250;

/**
 * @param {Recording} recording
 * @param {Start} start
 * @param {AbortSignal} signal
 */
export async function player(recording, start, signal) {
  const { outline } = recording;
  const last = recording.length - 1;
  let index = 0;
  let told = -1;
  let timer = 0;

  const cloth = h("section", {
    class: "board felt",
    "aria-label": tr("page.replay.table_all_hands_open"),
  });
  const place = h("span", { class: "place" });
  const slider = h("input", {
    type: "range",
    min: 0,
    max: last,
    "aria-label": tr("page.replay.move"),
  });
  slider.addEventListener("input", () => seek(slider.valueAsNumber));
  const back = iconButton("back", tr("page.replay.previous_move"), () => void seek(index - 1));
  const next = iconButton("next", tr("page.replay.next_move"), () => void seek(index + 1));
  const play = iconButton("play", tr("page.replay.play_the_replay"), () => setPlaying(!timer));

  /** @param {number} wanted */
  async function show(wanted) {
    const at = Math.max(0, Math.min(last, wanted));
    index = at;
    slider.valueAsNumber = at;
    // Dragging through a long game must not fetch every page on the way.
    if (!recording.has(at)) await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
    if (at !== index) return;
    const step = await recording.step(at);
    if (at !== index) return;
    const { mistake, note, onlySeat } = review.showStep(at);
    const verdict =
      at === last && (outline.verdict ?? tr("page.replay.game_stops_here_unfinished"));
    const lines = [...step.reckoning, verdict].map((line) => line && h("p", {}, line));
    const [centre, hands] = board(outline, step, mistake, onlySeat);
    // Someone who is to pick a move needs the hand first.
    const parts = onlySeat === undefined ? [note, hands] : [hands, note];
    fill(cloth, centre, parts, lines.some(Boolean) && h("div", { class: "ending" }, lines));
    const { round, move } = step;
    const where = move
      ? tr("page.replay.round_round_move_move", { round, move })
      : tr("page.replay.round_round_deal", { round });
    fill(place, where);
    set(slider, { "aria-valuetext": where });
    set(back, { "aria-disabled": at === 0 });
    set(next, { "aria-disabled": at === last });
    if (at === last) setPlaying(false);
    const warning = mistake && tr("page.replay.next_move_costly_one", { move: mistake.spoken });
    if (at !== told) announce([...step.spoken, verdict, warning].filter(Boolean).join(" "));
    told = at;
  }

  /** @param {number} wanted */
  function seek(wanted) {
    setPlaying(false);
    return show(wanted).catch(reportError);
  }

  /** @param {boolean} isPlaying */
  function setPlaying(isPlaying) {
    clearInterval(timer);
    const advance = () => show(index === last ? 0 : index + 1).catch(stop);
    /** @param {unknown} error */
    const stop = (error) => {
      setPlaying(false);
      reportError(error);
    };
    timer = isPlaying ? setInterval(advance, STEP_MS) : 0;
    const label = isPlaying ? tr("page.replay.pause") : tr("page.replay.play_the_replay");
    fill(set(play, { "aria-label": label, title: label }), icon(isPlaying ? "pause" : "play"));
    if (isPlaying) advance();
  }

  const review = coach(
    recording,
    start.seat,
    {
      seek,
      jump: (wanted) => seek(wanted).then(() => cloth.scrollIntoView({ block: "start" })),
      refresh: () => show(index).catch(reportError),
    },
    signal,
  );
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const isTaken =
      event.target instanceof Element && event.target.closest("input, select, dialog");
    if (by && !isTaken && !event.altKey && !event.metaKey) seek(index + by);
  };
  document.addEventListener("keydown", onKey, { signal });
  signal.addEventListener("abort", () => setPlaying(false));
  await show(start.step);

  const scrubber = h("div", { class: "scrubber" }, place, slider);
  return {
    columns: h("div", { class: "columns" }, review.standing, cloth, review.element),
    bar: h(
      "div",
      { class: "action-bar" },
      h("div", { class: "transport" }, play, scrubber, back, next),
    ),
    index: () => index,
  };
}
