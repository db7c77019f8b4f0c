// Replay and review: `#/review/table/<id>?game=N`, `#/review/<code>?step=N`, or `#/review` for a file.

import { fill, h, loadStyles } from "../lib/dom.js";
import { messageOf, request } from "../lib/http.js";
import { download } from "../lib/share.js";
import { button, iconButton } from "../ui/controls.js";
import { page, panel } from "../ui/page.js";
import { chooseFile, fan, fileName, notice, shareDialog, unpack } from "./parts.js";
import { player } from "./replay/player.js";
import { Recording } from "./replay/recording.js";

/** @import { Route } from "../app.js" */

/**
 * @param {HTMLElement} root
 * @param {Route} route
 */
export async function mount(root, route) {
  await Promise.all([
    loadStyles(new URL("workshop.css", import.meta.url)),
    loadStyles(new URL("replay/replay.css", import.meta.url)),
  ]);
  const status = h("div");
  let showing = new AbortController();

  /**
   * A game that does not open leaves the screen as it was.
   * @param {Blob | Promise<Blob>} file
   * @param {number} step
   */
  async function open(file, step) {
    fill(
      status,
      h(
        "div",
        { class: "stack", role: "status" },
        "Opening the game…",
        h("progress", { "aria-label": "Opening" }),
      ),
    );
    try {
      const recording = await Recording.open(await file, route.signal);
      if (route.signal.aborted) return null;
      showing.abort();
      showing = new AbortController();
      const { columns, bar, index } = await player(recording, step, showing.signal);
      const actions = keepsakes(recording, index);
      const title = recording.outline.rules.name;
      if (!route.signal.aborted)
        fill(
          root,
          page(
            { title, actions, wide: true },
            fill(status),
            columns,
            h("div", { class: "row" }, button("Open another game", choose, { icon: "upload" })),
            bar,
          ),
        );
      return recording;
    } catch (error) {
      fill(
        status,
        notice("error", h("strong", {}, "That game did not open."), " ", messageOf(error)),
      );
      status.scrollIntoView({ block: "nearest" });
      return null;
    }
  }

  /** @param {File} file */
  async function openFile(file) {
    const recording = await open(file, 0);
    // With the game in the address, a reload brings it back.
    if (recording && !route.signal.aborted)
      history.replaceState(null, "", `#/review/${recording.outline.code ?? ""}`);
  }
  const choose = () => chooseFile(openFile);

  root.classList.add("replay");
  const invitation = panel(
    "Look back at a game",
    fan(["6H", "6S", "8C", "QD"]),
    h(
      "p",
      {},
      "Step through it with all hands open, see how the chances swung, and find the moves that cost most.",
    ),
    button("Open a game’s file", choose, { kind: "primary large", icon: "upload" }),
    h(
      "small",
      {},
      "Any game that eights saved will do. A table offers its own review when the game ends.",
    ),
  );
  fill(root, page({ title: "Replay and review" }, status, invitation));
  if (route.parts.length > 0) {
    invitation.hidden = true;
    await open(fetchRecord(route), Math.trunc(Number(route.query.get("step"))) || 0);
    invitation.hidden = false;
  }
  return () => showing.abort();
}

/** @param {Route} route */
async function fetchRecord({ parts, query }) {
  const game = query.has("game") ? `?game=${Number(query.get("game"))}` : "";
  const record = await (parts[0] === "table"
    ? request("GET", `api/tables/${encodeURIComponent(parts[1])}/record${game}`)
    : unpack(parts.join("/")));
  if (record?.rounds?.length === 0) throw new Error("None of its rounds has finished yet.");
  return new Blob([JSON.stringify(record)]);
}

/**
 * @param {Recording} recording
 * @param {() => number} index
 */
function keepsakes({ file, outline }, index) {
  const share = () => {
    if (!outline.code) throw new Error("This game is too long for a link. Send its file instead.");
    const route = `#/review/${outline.code}${index() ? `?step=${index()}` : ""}`;
    shareDialog("Share this game", route, "The link holds the whole game, and opens at this move.");
  };
  const save = async () =>
    download(fileName(`${outline.rules.name} game`, "json"), await file.text(), "application/json");
  return [iconButton("share", "Share", share), iconButton("download", "Download", save)];
}
