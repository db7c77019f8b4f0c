// Replay and review: `#/review/table/<id>?game=N`, `#/review/mine/<id>`,
// `#/review/<code>?step=N`, or `#/review`. With `seat=N` it opens on that seat's moves.

import { fill, h, loadStyles } from "../lib/dom.js";
import { messageOf, request } from "../lib/http.js";
import { download } from "../lib/share.js";
import { tr } from "../lib/text.js";
import { asPlayer } from "../player/account.js";
import { wayBack } from "../room/way-back.js";
import { button, iconButton } from "../ui/controls.js";
import { page, panel } from "../ui/page.js";
import { chooseFile, fan, fileName, notice, shareDialog, unpack } from "./parts.js";
import { player } from "./replay/player.js";
import { Recording } from "./replay/recording.js";

/** @import { Route } from "../app.js" */
/** @import { Start } from "./replay/player.js" */

/**
 * @param {HTMLElement} root
 * @param {Route} route
 */
export async function mount(root, route) {
  await Promise.all([
    loadStyles(new URL("workshop.css", import.meta.url)),
    loadStyles(new URL("replay/replay.css", import.meta.url)),
  ]);
  if (route.signal.aborted) return;
  const [kind, table] = route.parts;
  const back = kind === "table" ? wayBack(table, route.signal) : null;
  const status = h("div");
  let showing = new AbortController();
  route.signal.addEventListener("abort", () => showing.abort());

  /**
   * A game that does not open leaves the screen as it was.
   * @param {Blob | Promise<Blob>} file
   * @param {Start} start
   */
  async function open(file, start) {
    const progress = h("progress", { "aria-label": tr("page.workshop.opening") });
    fill(
      status,
      h("div", { class: "stack", role: "status" }, tr("page.workshop.opening_the_game"), progress),
    );
    scrollTo(0, 0);
    try {
      const recording = await Recording.open(await file, route.signal);
      await show(recording, start);
      return recording;
    } catch (error) {
      const headline = h("strong", {}, tr("page.workshop.game_did_not_open"));
      fill(status, notice("error", headline, " ", messageOf(error)));
      return null;
    }
  }

  /**
   * @param {Recording} recording
   * @param {Start} start
   */
  async function show(recording, start) {
    showing.abort();
    showing = new AbortController();
    const { columns, bar, index } = await player(recording, start, showing.signal);
    route.signal.throwIfAborted();
    const heading = { title: recording.outline.rules.name, actions: keepsakes(recording, index) };
    const another = h(
      "div",
      { class: "row" },
      button(tr("page.workshop.open_another_game"), choose, { icon: "upload" }),
    );
    fill(root, back, page({ ...heading, wide: true }, fill(status), columns, another, bar));
  }

  function choose() {
    chooseFile(async (file) => {
      const recording = await open(file, { step: 0, seat: null });
      // With the game in the address, a reload brings it back.
      if (recording) history.replaceState(null, "", `#/review/${recording.outline.code ?? ""}`);
    });
  }

  const welcome = invitation(choose);
  root.classList.add("replay");
  fill(root, back, page({ title: tr("page.workshop.replay_and_review") }, status, welcome));
  if (route.parts.length === 0) return;
  welcome.hidden = true;
  const step = Math.trunc(Number(route.query.get("step"))) || 0;
  await open(fetchRecord(route), { step, seat: route.query.get("seat") });
  welcome.hidden = false;
}

/** @param {() => void} choose */
function invitation(choose) {
  const offer = tr("page.workshop.step_through_with_all");
  return panel(
    tr("page.workshop.look_back_at_game"),
    fan(["6H", "6S", "8C", "QD"]),
    h("p", {}, offer),
    button(tr("page.workshop.open_games_file"), choose, { kind: "primary large", icon: "upload" }),
    h("small", {}, tr("page.workshop.any_saved_game_do")),
  );
}

/** @param {Route} route */
async function fetchRecord({ parts, query }) {
  const game = query.has("game") ? `?game=${Number(query.get("game"))}` : "";
  const [kind, id] = parts.map(encodeURIComponent);
  let record;
  if (kind === "table") record = await request("GET", `api/tables/${id}/record${game}`);
  else if (kind === "mine") record = await asPlayer("GET", `api/me/games/${id}/record`);
  else record = await unpack(parts.join("/"));
  if (record?.rounds?.length === 0) throw new Error(tr("page.workshop.none_rounds_finished_yet"));
  return new Blob([JSON.stringify(record)]);
}

/**
 * @param {Recording} recording
 * @param {() => number} index
 */
function keepsakes({ file, outline }, index) {
  const share = () => {
    if (!outline.code) throw new Error(tr("page.workshop.game_too_long"));
    const route = `#/review/${outline.code}${index() ? `?step=${index()}` : ""}`;
    return shareDialog(
      tr("page.common.share_this_game"),
      route,
      tr("page.workshop.link_holds_whole_game"),
    );
  };
  const save = async () =>
    download(
      fileName(tr("page.workshop.name_game", { name: outline.rules.name }), "json"),
      await file.text(),
      "application/json",
    );
  return [
    iconButton("share", tr("page.common.share"), share),
    iconButton("download", tr("page.common.download"), save),
  ];
}
