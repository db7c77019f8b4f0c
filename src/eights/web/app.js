// The router: the first part of the address's fragment chooses a screen, which is loaded on demand.

import { h, notLoaded } from "./lib/dom.js";
import { request } from "./lib/http.js";
import { setLanguage } from "./lib/language.js";
import { applyPreferences, preferenceEvents, preferences } from "./lib/preferences.js";
import { tr } from "./lib/text.js";
import { keepProfileInStep, restoreProfile } from "./player/account.js";
import { reportError } from "./ui/notices.js";
import { errorPage } from "./ui/page.js";
import { guardAgainstSecondTaps } from "./ui/second-tap.js";

/**
 * @typedef {object} Route `#/review/abc?move=3` has the parts `["abc"]` and the query `move=3`.
 * @property {string[]} parts
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal Aborted when the visitor leaves the screen.
 *
 * @typedef {(() => void) | void} Cleanup
 * @typedef {{ mount(root: HTMLElement, route: Route): Cleanup | Promise<Cleanup> }} Screen
 */

/** @type {Map<string, () => Promise<Screen>>} */
const SCREENS = new Map(
  Object.entries({
    "": () => import("./home/home.js"),
    t: () => import("./room/room.js"),
    p: () => import("./player/sign-in.js"),
    profile: () => import("./player/profile.js"),
    find: () => import("./player/find-game.js"),
    leaderboard: () => import("./player/leaderboard.js"),
    owner: () => import("./owner/owner.js"),
    invited: () => import("./owner/invited.js"),
    rules: () => import("./workshop/rules.js"),
    review: () => import("./workshop/review.js"),
    ladder: () => import("./player/ladder.js"),
    puzzles: () => import("./workshop/puzzles.js"),
    tournament: () => import("./tournament/tournament.js"),
    season: () => import("./tournament/season.js"),
    learn: () => import("./workshop/learn.js"),
  }),
);

const main = /** @type {HTMLElement} */ (document.getElementById("screen"));
let visit = new AbortController();

let loadedLanguages = "";
let hasAllWords = false;

const wantedLanguages = () => preferences().language || navigator.languages.join() || "en";

/** @param {boolean} brief Only the words of the first screen and the table. */
async function loadLanguage(brief) {
  const wanted = wantedLanguages();
  if (wanted === loadedLanguages && (brief || hasAllWords)) return;
  const path = `api/languages/${encodeURIComponent(wanted)}?brief=${brief}`;
  const language = await request("GET", path);
  const isOvertaken = wanted === loadedLanguages && hasAllWords;
  if (wanted !== wantedLanguages() || isOvertaken) return;
  setLanguage(language);
  loadedLanguages = wanted;
  hasAllWords = !brief;
  // Browsers keep service workers from plain HTTP. Without one, all that is lost is this page.
  if ("serviceWorker" in navigator)
    import("./lib/offline.js").then((offline) => offline.prepareOfflinePage()).catch(() => {});
}

/** The screen stays as it is until the new words have come. */
async function changeLanguage() {
  if (wantedLanguages() === loadedLanguages) return;
  await loadLanguage(false);
  if (wantedLanguages() === loadedLanguages) await showScreen();
}

async function showScreen() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const [path, query] = location.hash.replace(/^#\/?/, "").split("?");
  const [name, ...parts] = path.split("/").filter(Boolean);
  // Each visit has its own root, so a screen that is still loading cannot draw over the next one.
  const root = h("div", { class: "screen" });
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  main.replaceChildren(root);
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
  try {
    const brief = !name || name === "t";
    await loadLanguage(brief).catch((error) => {
      // A language that cannot be fetched is no reason to lose the one that is here.
      if (!loadedLanguages || !(brief || hasAllWords)) throw error;
    });
    await restoreProfile();
    const screen = await SCREENS.get(name ?? "")?.().catch((cause) => {
      throw Object.assign(notLoaded(), { cause });
    });
    if (!screen) throw new Error(tr("page.common.there_no_such_page"));
    if (signal.aborted) return;
    const cleanup = await screen.mount(root, { parts, query: new URLSearchParams(query), signal });
    if (signal.aborted) cleanup?.();
    else signal.addEventListener("abort", () => cleanup?.());
  } catch (error) {
    const wordless = /** @type {HTMLTemplateElement} */ (document.getElementById("no-words"));
    const shown = loadedLanguages ? errorPage(error) : wordless.content.cloneNode(true);
    if (!signal.aborted) root.replaceChildren(shown);
  }
}

applyPreferences();
guardAgainstSecondTaps();
addEventListener("hashchange", showScreen);
keepProfileInStep();
let chosenLanguages = wantedLanguages();
preferenceEvents.addEventListener("change", () => {
  if (chosenLanguages !== wantedLanguages()) changeLanguage().catch(reportError);
  chosenLanguages = wantedLanguages();
});
addEventListener("online", () => changeLanguage().catch(() => {}));
showScreen();
