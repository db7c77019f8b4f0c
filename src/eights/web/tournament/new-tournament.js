// The screen at `#/tournament`: making one, and the way back to earlier ones.

import { fill, h } from "../lib/dom.js";
import { makeOnce } from "../lib/http.js";
import { isolated, tr } from "../lib/text.js";
import { asPlayer, ensureKey, playerKey } from "../player/account.js";
import { explain, lastPreset, loadCatalogue, offeredGames, rulesOf } from "../setup/games.js";
import { button, field, form, select, toggle } from "../ui/controls.js";
import { reportError } from "../ui/notices.js";
import { page, panel } from "../ui/page.js";

const GAMES = [1, 2, 3, 4, 5, 6, 8, 10];
const TURN_SECONDS = [10, 15, 30, 60, 120];

/** @param {{ tournament: string, name: string }[]} tournaments */
export const tournamentLinks = (tournaments) =>
  tournaments.map(({ tournament, name }) =>
    h("a", { class: "button", href: `#/tournament/${tournament}` }, isolated(name)),
  );

/**
 * @param {number[]} values
 * @param {number} chosen
 * @param {(count: number) => string} [label]
 */
const numbers = (values, chosen, label = String) =>
  select(
    values.map((value) => [String(value), label(value)]),
    String(chosen),
    () => {},
  );

/** @param {HTMLElement} root */
export async function offerNew(root) {
  const [catalogue, me] = await Promise.all([
    loadCatalogue(),
    playerKey() ? asPlayer("GET", "api/me") : null,
  ]);
  /** @type {{ tournament: string, name: string, season_name: string }[]} */
  const earlier = me?.tournaments ?? [];
  const name = h("input", { maxlength: 60, placeholder: tr("page.common.optional") });
  const season = h("input", {
    maxlength: 60,
    placeholder: tr("page.common.optional"),
    list: "seasons",
  });
  const seasons = [...new Set(earlier.map((each) => each.season_name).filter(Boolean))];
  const game = select(
    offeredGames(catalogue).map(({ id, name }) => [id, name]),
    lastPreset(catalogue).preset,
    () => offerSizes().catch(reportError),
  );
  const size = numbers([], 0);
  const games = numbers(GAMES, 3);
  const timer = numbers(TURN_SECONDS, 30, (count) => tr("page.lobby.count_seconds", { count }));
  let bots = false;

  async function offerSizes() {
    const { table_sizes } = await explain(rulesOf(catalogue, game.value));
    const wanted = Number(size.value) || 4;
    fill(size, [...numbers(table_sizes, 0).options]);
    size.value = String(table_sizes.findLast((each) => each <= wanted) ?? table_sizes[0]);
  }

  async function make() {
    const body = {
      name: name.value,
      season: season.value,
      rules: rulesOf(catalogue, game.value),
      table_size: Number(size.value),
      games: Number(games.value),
      turn_seconds: Number(timer.value),
      bots,
    };
    const made = await makeOnce(
      "api/tournaments",
      { body, token: await ensureKey() },
      "tournament",
    );
    location.hash = `#/tournament/${made.tournament}`;
  }

  await offerSizes();
  fill(
    root,
    page(
      { title: tr("page.home.tournaments") },
      earlier.length > 0 &&
        panel(tr("page.tournament.yours"), tournamentLinks(earlier.slice(0, 5))),
      panel(
        tr("page.tournament.new"),
        form(
          "stack",
          field(tr("page.common.name"), name),
          field(tr("page.common.game"), game),
          field(tr("page.tournament.table_size"), size),
          field(tr("page.player.games"), games),
          field(tr("page.lobby.turn_timer"), timer),
          toggle(
            tr("page.tournament.bots"),
            bots,
            (on) => (bots = on),
            tr("page.tournament.bots_means"),
          ),
          field(tr("page.tournament.season"), season, tr("page.tournament.season_means")),
          h(
            "datalist",
            { id: "seasons" },
            seasons.map((value) => h("option", { value })),
          ),
          button(tr("page.tournament.make"), make, { kind: "primary large", type: "submit" }),
        ),
      ),
    ),
  );
}
