// The guided first game: `#/learn` lists the lessons, and `#/learn/<lesson>` plays one.

import { fill, h, loadStyles, set } from "../lib/dom.js";
import { request } from "../lib/http.js";
import { load, save } from "../lib/storage.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { page, panel } from "../ui/page.js";
import { API, fan } from "./parts.js";

/** @import { Route } from "../app.js" */
/** @import { Game, LogEntry } from "../lib/protocol.js" */
import { tr } from "../lib/text.js";

/**
 * @typedef {{ id: string, title: string, summary: string, cards: string[], steps: number }} Lesson
 * @typedef {{ preset: string, name: string, lessons: Lesson[] }} Course
 *
 * @typedef {object} Answer
 * @property {{ state: Game, news: LogEntry[] }[]} frames The table after each move.
 * @property {"playing" | "strayed" | "done"} status
 * @property {string} advice
 * @property {{ move: string, words: string } | null} hint The move that the advice asks for.
 */

const REPLY_MS = 1000;

/**
 * @param {HTMLElement} root
 * @param {Route} route
 */
export async function mount(root, { parts: [id], signal }) {
  const [answer] = await Promise.all([
    request("GET", `${API}/lessons`),
    loadStyles(new URL("workshop.css", import.meta.url)),
    loadStyles(new URL("learn.css", import.meta.url)),
  ]);
  /** @type {Course[]} */
  const courses = answer.courses;
  if (!id)
    return void fill(
      root,
      page({ title: tr("page.workshop.learn_to_play") }, courses.map(coursePanel)),
    );
  for (const course of courses) {
    const lesson = course.lessons.find((lesson) => lesson.id === id);
    if (lesson) return teach(root, course, lesson, signal);
  }
  throw new Error(tr("page.workshop.there_no_such_lesson"));
}

/** @returns {string[]} */
const learnt = () => load("lessons", []);

/** @param {Course} course */
function coursePanel({ name, lessons }) {
  const entries = lessons.map(({ id, title, summary, cards }) => {
    const isLearnt = learnt().includes(id);
    const mark = isLearnt
      ? h(
          "span",
          { class: "learnt", role: "img", "aria-label": tr("page.common.done") },
          icon("check"),
        )
      : icon("next");
    const words = h("span", {}, h("strong", {}, title), h("small", {}, summary));
    return h("li", {}, h("a", { href: `#/learn/${id}` }, fan(cards), words, mark));
  });
  return panel(name, h("ol", { class: "lessons plain-list" }, entries));
}

/**
 * @param {HTMLElement} root
 * @param {Course} course
 * @param {Lesson} lesson
 * @param {AbortSignal} signal
 */
async function teach(root, course, lesson, signal) {
  const { createTable } = await import("../table/table.js");
  const table = await createTable({ onMove, manual: true });
  const advice = h("p", { role: "status" });
  const actions = h("div", { class: "row end" });
  const guide = h(
    "section",
    { class: "guide", "aria-label": tr("page.workshop.your_guide") },
    advice,
    actions,
  );
  let step = 0;

  /** @param {string} [move] */
  const ask = (move) => request("POST", `${API}/lessons/${lesson.id}`, { body: { step, move } });

  /** @param {string} move */
  async function onMove(move) {
    // The table's keys still work while it is inert.
    if (table.element.inert) return;
    /** @type {Answer} */
    const answer = await ask(move);
    if (answer.status === "playing") step++;
    present(answer);
  }

  async function setUp() {
    await present(await ask());
  }

  /** @param {Answer} answer */
  async function present(answer) {
    fill(actions);
    for (const [index, { state, news }] of answer.frames.entries()) {
      if (index > 0) await new Promise((resolve) => setTimeout(resolve, REPLY_MS));
      if (signal.aborted) return;
      table.show(state, news);
    }
    const { status, hint } = answer;
    fill(advice, answer.advice);
    set(guide, { "data-status": status });
    table.element.inert = status !== "playing";
    if (status === "done") save("lessons", [...new Set([...learnt(), lesson.id])]);
    if (hint) {
      const showMe = () => {
        table.suggest(hint.move, hint.words);
        table.focus();
      };
      const count =
        lesson.steps > 1 &&
        h(
          "small",
          {},
          tr("page.workshop.step_step_steps", { step: step + 1, steps: lesson.steps }),
        );
      fill(actions, count, button(tr("page.workshop.show_me"), showMe, { icon: "hint" }));
    } else {
      const next =
        status === "done"
          ? onward(course, lesson)
          : button(tr("page.common.try_again"), () => setUp().then(() => table.focus()), {
              kind: "primary",
            });
      fill(actions, next);
      next.focus();
    }
  }

  const place = course.lessons.indexOf(lesson) + 1;
  const all = h("a", { class: "button quiet", href: "#/learn" }, tr("page.workshop.all_lessons"));
  root.classList.add("lesson");
  fill(
    root,
    page(
      { title: `${place}. ${lesson.title}`, actions: all, wide: true },
      guide,
      h("div", { class: "practice" }, table.element),
    ),
  );
  await setUp();
  return () => table.destroy();
}

/**
 * The next lesson, and after the last a real game.
 * @param {Course} course
 * @param {Lesson} lesson
 */
function onward({ preset, name, lessons }, lesson) {
  const next = lessons[lessons.indexOf(lesson) + 1];
  if (next)
    return h(
      "a",
      { class: "button primary", href: `#/learn/${next.id}` },
      tr("page.workshop.next_title", { title: next.title }),
    );
  const play = async () => (await import("../room/create.js")).playBots({ extends: preset });
  return button(tr("page.workshop.play_name_against_bots", { name }), play, { kind: "primary" });
}
