// A player's accuracy in their latest games, and the mistakes that they make most.

import { fill, h } from "../lib/dom.js";
import { locale, tr } from "../lib/text.js";
import { panel } from "../ui/page.js";
import { asPlayer } from "./account.js";

/**
 * @typedef {object} Accuracy
 * @property {{ name: string, finished_at: number, accuracy: number }[]} games
 * @property {{ kind: string, words: string, count: number }[]} mistakes
 * @property {number} unreviewed
 */

/** Each answer has one more game reviewed, so it asks for as long as it is on the screen. */
export function accuracyPanel() {
  const content = h("div", { class: "stack" }, reviewing());
  async function follow() {
    /** @type {Accuracy} */
    const found = await asPlayer("POST", "api/workshop/accuracy");
    fill(
      content,
      byGame(found.games),
      commonest(found.mistakes),
      found.unreviewed > 0 && reviewing(),
    );
    element.hidden = !found.games.length && !found.unreviewed;
    if (found.unreviewed && element.isConnected) await follow();
  }
  const element = panel(tr("page.player.accuracy"), content);
  follow().catch(() => {
    content.querySelector("[role=status]")?.replaceChildren(tr("page.player.reviews_later"));
  });
  return element;
}

function reviewing() {
  return h("small", { role: "status" }, tr("page.player.reviewing_games"));
}

/** @param {Accuracy["games"]} games The oldest first. */
function byGame(games) {
  const day = new Intl.DateTimeFormat(locale(), { month: "short", day: "numeric" });
  const bars = games.map(({ name, finished_at, accuracy }) =>
    h(
      "li",
      {},
      h("span", {}, day.format(finished_at * 1000), " · ", h("bdi", {}, name)),
      h("b", {}, accuracy.toLocaleString(locale(), { style: "percent" })),
      h("span", { class: "bar", "--games": 1, "--won": accuracy }),
    ),
  );
  const meaning = h("small", {}, tr("page.player.accuracy_means"));
  return games.length > 0 && h("div", {}, meaning, h("ul", { class: "bars plain-list" }, bars));
}

/** @param {Accuracy["mistakes"]} mistakes */
function commonest(mistakes) {
  const rows = mistakes.map(({ words, count }) =>
    h("li", {}, h("span", {}, words), h("b", {}, count)),
  );
  const title = h("h3", {}, tr("page.player.commonest_mistakes"));
  return rows.length > 0 && h("div", {}, title, h("ul", { class: "bars plain-list" }, rows));
}
