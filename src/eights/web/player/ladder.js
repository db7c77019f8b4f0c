// The screen at `#/ladder`: rated games against the five levels of bot, with the next one to beat.

import { fill, h, loadStyles } from "../lib/dom.js";
import { request } from "../lib/http.js";
import { joined, tr } from "../lib/text.js";
import { keepToken } from "../room/tokens.js";
import { botChoices, builtIn, lastPreset, loadCatalogue, presetChoices } from "../setup/games.js";
import { button, field, select } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { reportError } from "../ui/notices.js";
import { page, panel } from "../ui/page.js";
import { asPlayer, ensureKey, playerKey, syncProfile } from "./account.js";
import { ratingText } from "./rating.js";

/**
 * @typedef {{ level: string, rating: number, games: number, wins: number }} Rung
 * @typedef {{ rating: number, games: number, provisional: boolean }} Rating
 */

/** @param {HTMLElement} root */
export async function mount(root) {
  const [catalogue] = await Promise.all([
    loadCatalogue().then(builtIn),
    loadStyles(new URL("player.css", import.meta.url)),
  ]);
  const names = new Map(botChoices(catalogue));
  const standing = h("div", { class: "stack" });
  const game = select(presetChoices(catalogue), lastPreset(catalogue).preset, () =>
    show().catch(reportError),
  );

  async function show() {
    const preset = game.value;
    /** @type {{ bots: Rung[], next: string | null, you: Rating | null }} */
    const { bots, next, you } = await request("GET", `api/ladder?preset=${preset}`, {
      token: playerKey(),
    });
    if (preset !== game.value) return;
    fill(
      standing,
      h(
        "p",
        { role: "status" },
        you
          ? tr("page.ladder.your_rating", { rating: ratingText(you) })
          : tr("page.ladder.unrated"),
      ),
      h(
        "ol",
        { class: "ladder plain-list" },
        bots.toReversed().map((bot) => rung(bot, bot.level === next)),
      ),
    );
  }

  /**
   * @param {Rung} bot
   * @param {boolean} isNext
   */
  function rung({ level, rating, games, wins }, isNext) {
    const name = names.get(level) ?? level;
    const record = games > 0 && tr("page.player.won_wins_games", { wins, games });
    return h(
      "li",
      { "data-next": isNext },
      icon(wins ? "check" : "bot"),
      h(
        "div",
        {},
        h("b", {}, `${name} · ${rating}`),
        h("small", {}, joined([isNext && tr("page.ladder.next_to_beat"), record], " · ")),
      ),
      button(tr("page.common.play"), () => play(level), {
        kind: isNext ? "primary" : "",
        "aria-label": tr("page.ladder.play_level", { level: name }),
      }),
    );
  }

  /**
   * A rated game that is still on comes first, so this may lead back to it.
   * @param {string} bot
   */
  async function play(bot) {
    await syncProfile();
    await ensureKey();
    const seat = await asPlayer("POST", "api/queue", {
      preset: game.value,
      bot,
      brings_salt: true,
    });
    keepToken(seat);
    location.hash = `#/t/${seat.table}`;
  }

  await show();
  fill(
    root,
    page(
      { title: tr("page.home.ladder") },
      panel(
        tr("page.ladder.beat_the_bots"),
        field(tr("page.common.game"), game),
        standing,
        h("small", {}, tr("page.ladder.how")),
      ),
    ),
  );
}
