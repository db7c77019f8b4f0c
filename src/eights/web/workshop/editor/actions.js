// Where rules come from and where they go: presets, kept rules, files, links, paper and tables.

import { fill, h, set } from "../../lib/dom.js";
import { forgetRules, keptRules } from "../../lib/house-rules.js";
import { messageOf, request } from "../../lib/http.js";
import { download } from "../../lib/share.js";
import { button, field, iconButton } from "../../ui/controls.js";
import { confirmed, openDialog } from "../../ui/dialog.js";
import { toast } from "../../ui/notices.js";
import { API, chooseFile, fileName, notice, shareDialog, unpack } from "../parts.js";

/** @import { Route } from "../../app.js" */
/** @import { Draft } from "./draft.js" */

/**
 * The top of the editor: the rules' name, their origin, and the ways to open others.
 * @param {Draft} draft
 */
export function sourcePanel(draft) {
  const problems = h("div");
  let rulesAtProblem = "";
  /**
   * @param {string} what
   * @param {() => Promise<unknown>} open
   */
  const tryToOpen = (what, open) =>
    open().then(
      () => fill(problems),
      (error) => {
        const headline = h("strong", {}, `${what} did not open, so your rules are as they were.`);
        fill(problems, notice("error", headline, " ", messageOf(error)));
        rulesAtProblem = JSON.stringify(draft.rules);
      },
    );
  /** @param {File} file */
  const importFile = (file) =>
    tryToOpen("That file", async () => {
      await draft.open(await request("POST", `${API}/rules/import`, { body: file }));
      toast(`Opened ${draft.rules.name}.`);
    });
  /** @param {Route} route */
  const follow = ({ parts, query }) => {
    const kept = keptRules().find(({ id }) => id === query.get("kept"));
    const preset = query.get("preset") ?? "";
    if (parts.length > 0)
      return tryToOpen("That link", async () => draft.openKeys(await unpack(parts.join("/"))));
    if (kept) return tryToOpen("That game", () => draft.openKeys(kept.rules, kept.id));
    return Object.hasOwn(draft.catalogue.presets, preset) ? draft.startFrom(preset) : null;
  };

  const maxlength = draft.catalogue.schema.properties.name.maxLength;
  const name = h("input", { maxlength, autocomplete: "off" });
  name.addEventListener("input", () => draft.edit((rules) => (rules.name = name.value)));
  const origin = h("small");
  const keep = button("Save", () => draft.edit(() => {}), { icon: "check" });
  draft.watch(() => {
    if (rulesAtProblem !== JSON.stringify(draft.rules)) fill(problems);
    if (name.value !== draft.rules.name) name.value = draft.rules.name;
    const isPreset = draft.rules.name === draft.base.name && !draft.isKept;
    const saving = draft.isKept ? "Saved in this browser as you go." : "Not saved yet.";
    fill(
      origin,
      isPreset ? "Change anything to make it your own." : `Based on ${draft.base.name}. ${saving}`,
    );
    keep.hidden = isPreset || draft.isKept || Boolean(draft.source.isEdited);
  });
  const element = h(
    "section",
    { class: "panel stack", "aria-label": "Your rules" },
    problems,
    h("div", {}, field("Name", name), origin),
    h(
      "div",
      { class: "row even" },
      button("Start from…", () => openSources(draft), { icon: "book" }),
      button("Import", () => chooseFile(importFile), { icon: "upload" }),
      keep,
    ),
  );
  return { element, follow };
}

/** @param {Draft} draft */
function openSources(draft) {
  /**
   * @param {string} label
   * @param {() => Promise<unknown>} open
   */
  const choice = (label, open) =>
    button(h("bdi", {}, label), () => open().then(() => dialog.close()));
  const presets = Object.entries(draft.catalogue.presets).map(([preset, { name }]) =>
    choice(name, () => draft.startFrom(preset)),
  );
  const kept = keptRules().map(({ id, rules }) => {
    const name = rules.name ?? "";
    const forget = async () => {
      if (!(await confirmed(`Delete ${name}?`, "They go from this browser.", "Delete"))) return;
      forgetRules(id);
      row.remove();
      if (id === draft.source.id) await draft.startFrom(draft.source.preset);
    };
    const open = choice(name, () => draft.openKeys(rules, id));
    const row = h("div", { class: "kept" }, open, iconButton("close", `Delete ${name}`, forget));
    return row;
  });
  const dialog = openDialog(
    "Start from",
    h("h3", {}, "A preset"),
    h("div", { class: "choice-grid" }, presets),
    kept.length > 0 && [h("h3", {}, "Your saved rules"), ...kept],
  );
}

/**
 * The bar that stays in reach at the bottom.
 * @param {Draft} draft
 * @param {() => void} showConflict
 */
export function actionBar(draft, showConflict) {
  const share = async () => {
    const { code } = await draft.usable();
    const help = "Whoever opens it gets these rules, ready to play or change.";
    await shareDialog("Share these rules", `#/rules/${code}`, help);
  };
  const exportFile = async () => {
    const { name, toml } = await draft.usable();
    download(fileName(name, "toml"), toml, "application/toml");
  };
  const actions = h(
    "div",
    { class: "outlets" },
    button("Share", share, { kind: "quiet", icon: "share" }),
    button("Export", exportFile, { kind: "quiet", icon: "download" }),
    button("Print", () => draft.usable().then(() => print()), { kind: "quiet", icon: "print" }),
    button("Play", () => openPlay(draft), { kind: "primary", icon: "play" }),
  );
  const conflict = button("Show the conflict", showConflict, { kind: "danger", icon: "warning" });
  draft.watch(() => {
    set(actions, { hidden: draft.conflict !== null });
    set(conflict, { hidden: draft.conflict === null });
  });
  return h("div", { class: "action-bar" }, actions, conflict);
}

/** @param {Draft} draft */
async function openPlay(draft) {
  const [{ name, changes }, { makeTable, playBots }] = await Promise.all([
    draft.usable(),
    import("../../room/create.js"),
  ]);
  openDialog(
    `Play ${name}`,
    button("Play against bots", () => playBots(changes), { kind: "primary large", icon: "bot" }),
    button("Make a table for friends", () => makeTable(changes), { kind: "large", icon: "people" }),
  );
}
