// A tournament at `#/tournament/<id>`, for players and the organiser. With `/screen`, for a projector.

import { fill, h, set } from "../lib/dom.js";
import { messageOf, request } from "../lib/http.js";
import { redraw } from "../lib/live.js";
import { linkTo } from "../lib/share.js";
import { isolated, joined, tr } from "../lib/text.js";
import { asPlayer, ensureKey, playerKey, syncProfile } from "../player/account.js";
import { qrCode } from "../room/invite.js";
import { keepToken, tokenFor } from "../room/tokens.js";
import { playerName } from "../ui/avatar.js";
import { button, form, iconButton } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { linkBox } from "../ui/link-box.js";
import { nameField } from "../ui/own-name.js";
import { page, panel } from "../ui/page.js";
import { offerNew } from "./new-tournament.js";
import { exportLink, loadTournamentStyles, pointsText, standingsTable } from "./standings.js";

/** @import { Standing } from "./standings.js" */

/**
 * @typedef {object} Tournament
 * @property {string} name
 * @property {string} rules_name
 * @property {"open" | "playing" | "between" | "over"} stage
 * @property {number} game
 * @property {number} games
 * @property {number} players
 * @property {{ season: string, name: string } | null} season
 * @property {Standing[]} standings
 * @property {{ table: string, number: number, players: string[] }[]} tables
 * @property {string | null} table
 * @property {{ organiser: boolean, in: boolean, removed: boolean, standing: Standing | null } | null} you
 */

const ASK_EVERY_MS = 2000;
const MS_FOR_A_PLAYER = 15; // A whole hall may share one address, and its limit on requests.
const MOST_SHOWN = 50;
const MOST_PROJECTED = 20;

/**
 * @param {HTMLElement} root
 * @param {import("../app.js").Route} route
 */
export async function mount(root, { parts: [id, part], signal }) {
  await loadTournamentStyles();
  if (!id) return offerNew(root);
  const route = `api/tournaments/${encodeURIComponent(id)}`;
  const isScreen = part === "screen";
  const [status, own, playing, ranking] = [0, 1, 2, 3].map(() => h("div", { class: "stack" }));
  const trouble = h("p", { role: "alert" });
  const invite = await request(
    "GET",
    `${route}/invite?${new URLSearchParams({ base: linkTo("") })}`,
  );
  const invitation = h(
    "section",
    { class: "panel stack entry" },
    qrCode(invite.qr),
    h("b", {}, invite.code),
    !isScreen && linkBox(tr("page.tournament.link"), invite.link),
  );
  let isOrganiser = false;

  /** @returns {Promise<Tournament>} */
  async function refresh() {
    const path = isOrganiser ? route : `${route}?most=${isScreen ? MOST_PROJECTED : MOST_SHOWN}`;
    const state = await (isScreen ? request("GET", path) : asPlayer("GET", path));
    if (signal.aborted) return state;
    isOrganiser = Boolean(state.you?.organiser);
    if (state.table) {
      keepToken({ table: state.table, token: tokenFor(state.table) ?? playerKey() ?? "" });
      location.replace(`#/t/${state.table}`);
    }
    const { stage, game, games, you, tables, standings } = state;
    set(root, { "--rows": standings.length });
    invitation.hidden = stage === "over";
    redraw(status, [stage, game, games, isOrganiser, stage === "over" && standings], () =>
      heading(state),
    );
    redraw(
      own,
      [stage === "over", you?.in, you?.removed, Boolean(you?.standing)],
      () => !isScreen && ownPart(state),
    );
    redraw(playing, [tables, isOrganiser], () => tablesPart(state));
    redraw(ranking, [standings, you, stage], () => standingsPart(state));
    return state;
  }

  /**
   * @param {"POST" | "DELETE"} method
   * @param {string} path
   * @param {[title: string, consequence: string, verb: string]} [question]
   */
  async function act(method, path, question) {
    if (question && !(await confirmed(...question))) return;
    await asPlayer(method, `${route}/${path}`);
    await refresh();
  }

  /** @param {Tournament} state */
  function heading({ stage, game, games, rules_name, standings }) {
    const title = {
      open: tr("page.tournament.open"),
      playing: tr("page.tournament.game_of", { game, games }),
      between: tr("page.tournament.after_game", { game, games }),
      over: tr("page.tournament.final"),
    }[stage];
    const finish = tr("page.tournament.finish");
    return panel(
      title,
      h("p", { class: "muted" }, rules_name),
      stage === "over" && game > 0 && podium(standings),
      isOrganiser && [
        (stage === "open" || stage === "between") &&
          button(tr("page.tournament.start", { game: game + 1 }), () => act("POST", "start"), {
            kind: "primary large",
          }),
        h(
          "a",
          { class: "button", href: `#/tournament/${id}/screen`, target: "_blank" },
          tr("page.tournament.projector"),
        ),
        stage === "between" &&
          button(
            finish,
            () => act("POST", "finish", [finish, tr("page.tournament.finish_means"), finish]),
            { kind: "quiet" },
          ),
      ],
    );
  }

  /** @param {Tournament} state */
  function ownPart({ stage, you }) {
    if (stage === "over" || you?.removed) return null;
    const enter = async () => {
      await ensureKey();
      await syncProfile();
      await act("POST", "players");
    };
    const leave = tr("page.common.leave");
    const withdraw = () =>
      act("DELETE", `players/${you?.standing?.player}`, [
        leave,
        tr("page.tournament.leave_means"),
        leave,
      ]);
    if (you?.in)
      return form(
        "panel stack",
        h("p", {}, tr("page.tournament.you_are_in")),
        button(leave, withdraw),
      );
    const kind = you?.organiser ? "" : "primary";
    return form(
      "panel stack",
      you?.standing ? h("p", {}, tr("page.tournament.you_are_out")) : nameField(),
      button(tr(you?.standing ? "page.room.im_back" : "page.tournament.enter"), enter, {
        kind,
        type: "submit",
      }),
    );
  }

  /** @param {Tournament} state */
  function tablesPart({ tables }) {
    const end = tr("page.tournament.end_table");
    const rows = tables.map(({ table, number, players }) => {
      const title = tr("page.tournament.table", { number });
      return h(
        "li",
        {},
        h("div", {}, h("b", {}, title), h("small", {}, joined(players.map(isolated)))),
        !isScreen && h("a", { class: "button", href: `#/t/${table}` }, tr("page.tournament.watch")),
        isOrganiser &&
          button(end, () =>
            act("POST", `tables/${table}/end`, [title, tr("page.tournament.end_table_means"), end]),
          ),
      );
    });
    return (
      rows.length > 0 &&
      panel(tr("page.tournament.still_playing"), h("ul", { class: "in-play plain-list" }, rows))
    );
  }

  /** @param {Tournament} state */
  function standingsPart({ standings, you, season, stage }) {
    const own = you?.standing;
    const shown =
      own && standings.every(({ player }) => player !== own.player)
        ? [...standings, own]
        : standings;
    /** @param {Standing} standing */
    const removal = ({ player, name }) =>
      isOrganiser &&
      stage !== "over" &&
      player !== own?.player &&
      iconButton("close", tr("page.lobby.remove_name", { name }), () =>
        act("DELETE", `players/${player}`, [
          tr("page.lobby.remove_name_sentence", { name }),
          tr("page.tournament.remove_means"),
          tr("page.lobby.remove"),
        ]),
      );
    return panel(
      tr("page.game.standings"),
      standingsTable(shown, own?.player, removal),
      !isScreen && [
        h("small", {}, tr("page.tournament.how")),
        h(
          "div",
          { class: "row even" },
          exportLink(route),
          season &&
            h("a", { class: "button", href: `#/season/${season.season}` }, isolated(season.name)),
        ),
      ],
    );
  }

  let state = await refresh();
  root.classList.toggle("projector", isScreen);
  const parts = isScreen
    ? [h("div", { class: "stack" }, status, invitation, playing), ranking]
    : isOrganiser
      ? [status, invitation, playing, ranking, own]
      : [status, own, playing, ranking, invitation];
  fill(root, page({ title: state.name, wide: isScreen }, trouble, parts));

  async function keepCurrent() {
    while (state.stage !== "over") {
      const pause = Math.max(ASK_EVERY_MS, isOrganiser ? 0 : MS_FOR_A_PLAYER * state.players);
      await new Promise((resolve) => setTimeout(resolve, pause));
      if (signal.aborted) return;
      try {
        state = await refresh();
        fill(trouble);
      } catch (error) {
        fill(trouble, messageOf(error));
      }
    }
  }
  keepCurrent();
}

/** @param {Standing[]} standings */
const podium = (standings) =>
  h(
    "ol",
    { class: "podium plain-list" },
    standings
      .slice(0, 3)
      .map(({ place, name, points }) =>
        h(
          "li",
          { "--place": place },
          playerName(name),
          h("div", {}, h("b", {}, place), pointsText(points)),
        ),
      ),
  );
