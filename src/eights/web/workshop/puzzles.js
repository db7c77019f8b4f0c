// Puzzles: `#/puzzles` offers today's and more, and `#/puzzles/<id>` is one to solve.

import { fill, h, loadStyles, set } from "../lib/dom.js";
import { request } from "../lib/http.js";
import { load, save } from "../lib/storage.js";
import { joined, locale, tr } from "../lib/text.js";
import { ensureKey, playerKey } from "../player/account.js";
import { builtIn, lastPreset, loadCatalogue, offeredGames } from "../setup/games.js";
import { lastSetup } from "../setup/last-setup.js";
import { button, field, select } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { howToPlay } from "../ui/how-to-play.js";
import { page, panel } from "../ui/page.js";
import { shareDialog } from "./parts.js";

/** @import { Route } from "../app.js" */
/** @import { Game, LogEntry } from "../lib/protocol.js" */

/**
 * @typedef {object} Answer
 * @property {"playing" | "solved" | "failed" | "shown"} status
 * @property {number} level
 * @property {string} words
 * @property {string[] | null} solution
 * @property {Game} state
 * @property {LogEntry[]} news
 * @property {string | null} day
 * @property {string} today
 * @property {number} streak
 */

const ASK_AGAIN_MS = 2000;
const SEARCH_MS = 130_000;
const EARLIER_DAYS = 6;
const MOST_REMEMBERED = 200;

/**
 * @param {HTMLElement} root
 * @param {Route} route
 */
export async function mount(root, { parts: [id], signal }) {
  await Promise.all(
    ["workshop.css", "learn.css"].map((sheet) => loadStyles(new URL(sheet, import.meta.url))),
  );
  return id ? solve(root, id, signal) : offer(root, signal);
}

/**
 * @param {"GET" | "POST"} method
 * @param {string} path
 * @param {object} [body]
 */
function ask(method, path, body) {
  const signal = AbortSignal.timeout(SEARCH_MS);
  return request(method, `api/puzzles${path}`, { body, token: playerKey(), signal });
}

/**
 * Go to a puzzle once it has been found.
 * @param {() => Promise<{ puzzle: string | null }>} find
 * @param {AbortSignal} signal
 * @param {() => void} [onWait]
 */
async function open(find, signal, onWait) {
  while (!signal.aborted) {
    const { puzzle } = await find();
    if (puzzle && !signal.aborted) return void (location.hash = `#/puzzles/${puzzle}`);
    onWait?.();
    await new Promise((resolve) => setTimeout(resolve, ASK_AGAIN_MS));
  }
}

/** @param {string} day */
const dayName = (day) =>
  new Date(`${day}T12:00`).toLocaleDateString(locale(), { weekday: "short", day: "numeric" });

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
async function offer(root, signal) {
  const [catalogue, { today, streak, solved_today }] = await Promise.all([
    loadCatalogue(),
    ask("GET", "/streak"),
  ]);
  const games = offeredGames(catalogue);
  const first = games.find(({ id }) => id === lastSetup().game)?.id ?? lastPreset(catalogue).preset;
  const daily = h("div", { class: "stack" });
  const waiting = h("div", { class: "stack", role: "status" });
  const picker = select(
    games.map(({ id, name }) => [id, name]),
    first,
    () => showDaily(),
  );
  const chosen = () => games.find(({ id }) => id === picker.value) ?? games[0];

  /** @param {string} query */
  const openDaily = (query) => open(() => ask("GET", `/daily?${query}`), signal, showWait);
  // Without a game, the server gives a puzzle that needs no preparation.
  const showWait = () =>
    waiting.hasChildNodes() ||
    fill(
      waiting,
      h("p", {}, tr("page.puzzles.preparing")),
      button(tr("page.puzzles.another_game"), () => openDaily("")),
    );

  function showDaily() {
    const preset = chosen().rules.extends ?? lastPreset(builtIn(catalogue)).preset;
    const days = Array.from({ length: EARLIER_DAYS }, (_, back) =>
      new Date(Date.parse(today) - (back + 1) * 86_400_000).toISOString().slice(0, 10),
    );
    fill(
      daily,
      button(tr("page.home.todays_puzzle"), () => openDaily(`preset=${preset}`), {
        kind: "primary large",
        icon: solved_today ? "check" : "hint",
      }),
      streak > 0 && h("p", {}, tr("page.puzzles.streak", { count: streak })),
      h(
        "div",
        { class: "earlier-days", role: "group", "aria-label": tr("page.puzzles.earlier_days") },
        days.map((day) => button(dayName(day), () => openDaily(`preset=${preset}&day=${day}`))),
      ),
    );
  }

  showDaily();
  const another = () => open(() => ask("POST", "", { rules: chosen().rules }), signal, showWait);
  fill(
    root,
    page(
      { title: tr("page.puzzles.puzzles") },
      panel(tr("page.puzzles.every_day"), field(tr("page.common.game"), picker), daily, waiting),
      panel(
        tr("page.puzzles.practice"),
        h("p", { class: "muted" }, tr("page.puzzles.they_follow_you")),
        button(tr("page.puzzles.another"), another),
        button(tr("page.puzzles.from_my_mistakes"), () =>
          open(() => ask("POST", "/mistakes"), signal),
        ),
      ),
    ),
  );
}

/**
 * @param {HTMLElement} root
 * @param {string} id
 * @param {AbortSignal} signal
 */
async function solve(root, id, signal) {
  /** @type {(body: object) => Promise<Answer>} */
  const tryOut = (body) => ask("POST", `/${encodeURIComponent(id)}/tries`, body);
  const [start, { createTable }] = await Promise.all([tryOut({}), import("../table/table.js")]);
  const { rules } = start.state;
  const table = await createTable({ onMove, manual: true, callsForYou: true });
  const words = h("p", { role: "status" });
  const actions = h("div", { class: "row end" });
  const guide = h(
    "section",
    { class: "guide", "aria-label": tr("page.puzzles.puzzles") },
    words,
    actions,
  );
  /** @type {string[]} */
  let moves = [];

  /** @returns {string[]} */
  const tried = () => load("puzzles-tried", []);

  /** @param {object} details */
  async function send(details) {
    await ensureKey();
    const answer = await tryOut({ ...details, first: !tried().includes(id) });
    if (answer.status !== "playing")
      save("puzzles-tried", [id, ...tried()].slice(0, MOST_REMEMBERED));
    return answer;
  }

  /** @param {string} move */
  async function onMove(move) {
    // The table's keys still work while it is inert.
    if (table.element.inert) return;
    const played = [...moves, move];
    const answer = await send({ moves: played });
    moves = played;
    present(answer);
  }

  function restart() {
    moves = [];
    present(start);
    table.focus();
  }

  const share = () =>
    shareDialog(
      tr("page.common.share"),
      `#/puzzles/${id}`,
      tr("page.puzzles.link_gives_nothing_away"),
    );

  /** @param {Answer} answer */
  function present({ status, state, news, solution, day, today, streak, words: text }) {
    const counts = status === "solved" && day === today;
    table.show(state, news);
    if (solution) table.suggest(solution[0], "");
    table.element.inert = status !== "playing";
    fill(words, joined([text, counts && tr("page.puzzles.streak", { count: streak })], " "));
    set(guide, {
      "data-status": { solved: "done", failed: "strayed" }[String(status)] ?? "playing",
    });
    const giveUp = button(tr("page.puzzles.solution"), async () =>
      present(await send({ give_up: true })),
    );
    const next = () => open(() => ask("POST", "", { rules: rules.settings }), signal);
    if (status === "playing") {
      const explain = () => openDialog(rules.name, howToPlay(rules.how_to_play));
      return void fill(actions, button(tr("page.common.how_to_play"), explain), giveUp);
    }
    const onward =
      status === "failed"
        ? button(tr("page.common.try_again"), restart, { kind: "primary" })
        : button(tr("page.puzzles.another"), next, { kind: "primary" });
    const other = status === "failed" ? giveUp : button(tr("page.common.share"), share);
    fill(actions, other, onward);
    onward.focus();
  }

  const level = tr("page.common.level_level", { level: start.level });
  const all = h("a", { class: "button quiet", href: "#/puzzles" }, tr("page.puzzles.puzzles"));
  root.classList.add("lesson");
  fill(
    root,
    page(
      {
        title: joined([rules.name, start.day ? dayName(start.day) : level], " · "),
        actions: all,
        wide: true,
      },
      guide,
      h("div", { class: "practice" }, table.element),
    ),
  );
  present(start);
  return () => table.destroy();
}
