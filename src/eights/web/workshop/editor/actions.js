// Where rules come from and where they go: presets, kept rules, files, links, paper and tables.

import { fill, h, set } from "../../lib/dom.js";
import { forgetRules, keptRules } from "../../lib/house-rules.js";
import { messageOf, request } from "../../lib/http.js";
import { download } from "../../lib/share.js";
import { tr } from "../../lib/text.js";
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
   * @param {string} failure
   * @param {() => Promise<unknown>} open
   */
  const tryToOpen = (failure, open) =>
    open().then(
      () => fill(problems),
      (error) => {
        const headline = h("strong", {}, failure);
        fill(problems, notice("error", headline, " ", messageOf(error)));
        rulesAtProblem = JSON.stringify(draft.rules);
      },
    );
  /** @param {File} file */
  const importFile = (file) =>
    tryToOpen(tr("That file did not open, so your rules are as they were."), async () => {
      await draft.open(await request("POST", `${API}/rules/import`, { body: file }));
      toast(tr("Opened {name}.", { name: draft.rules.name }));
    });
  /** @param {Route} route */
  const follow = ({ parts, query }) => {
    const kept = keptRules().find(({ id }) => id === query.get("kept"));
    const preset = query.get("preset") ?? "";
    const failure = tr("That link did not open, so your rules are as they were.");
    if (parts.length > 0)
      return tryToOpen(failure, async () => draft.openKeys(await unpack(parts.join("/"))));
    if (kept) return tryToOpen(failure, () => draft.openKeys(kept.rules, { id: kept.id }));
    return Object.hasOwn(draft.catalogue.presets, preset) ? draft.startFrom(preset) : null;
  };

  const maxlength = draft.catalogue.schema.properties.name.maxLength;
  const name = h("input", { maxlength, autocomplete: "off" });
  name.addEventListener("input", () => draft.edit((rules) => (rules.name = name.value)));
  const origin = h("small", { role: "status" });
  const keep = button(tr("Save"), () => draft.edit(() => {}), { icon: "check" });
  draft.watch(() => {
    if (rulesAtProblem !== JSON.stringify(draft.rules)) fill(problems);
    if (name.value !== draft.rules.name) name.value = draft.rules.name;
    const isPreset = draft.rules.name === draft.base.name && !draft.kept;
    const { title: game } = draft.catalogue.games[draft.source.preset];
    const text = isPreset
      ? tr("Change anything to make it your own.")
      : `${tr("Based on {game}.", { game })} ${savingInWords(draft)}`;
    if (origin.textContent !== text) fill(origin, text);
    keep.hidden = isPreset || Boolean(draft.kept || draft.source.isEdited || draft.source.copyOf);
  });
  const element = h(
    "section",
    { class: "panel stack", "aria-label": tr("Your rules") },
    problems,
    h("div", {}, field(tr("Name"), name), origin),
    h(
      "div",
      { class: "row even" },
      button(tr("Start from…"), () => openSources(draft), { icon: "book" }),
      button(tr("Import"), () => chooseFile(importFile), { icon: "upload" }),
      keep,
    ),
  );
  return { element, follow };
}

/** @param {Draft} draft */
function savingInWords({ source, kept, conflict, obstacle, rules }) {
  if (obstacle === "server") return tr("Not saved yet: the server cannot be reached. Trying again.");
  if (obstacle === "storage") return tr("This browser cannot save them. Export them to keep them.");
  if (source.isEdited) return conflict ? tr("Not saved until the conflict is settled.") : tr("Saving…");
  if (!kept) return source.copyOf ? tr("A change will be saved as a copy.") : tr("Not saved yet.");
  const name = kept.rules.name ?? "";
  if (name === rules.name.trim()) return tr("Saved in this browser as you go.");
  return tr("Saved in this browser as {name}.", { name });
}

/** @param {Draft} draft */
function openSources(draft) {
  /** @param {() => Promise<unknown>} open */
  const andClose = (open) => () => open().then(() => dialog.close());
  const presets = Object.entries(draft.catalogue.games).map(([preset, { title, country }]) =>
    button(
      [h("span", {}, title), h("small", { "aria-hidden": true }, country)],
      andClose(() => draft.startFrom(preset)),
    ),
  );
  const kept = keptRules().map(({ id, rules }) => {
    const name = rules.name ?? "";
    const forget = async () => {
      const question = tr("Delete {name}?", { name });
      if (!(await confirmed(question, tr("They go from this browser."), tr("Delete")))) return;
      forgetRules(id);
      row.remove();
      if (id === draft.source.id) await draft.startFrom(draft.source.preset);
    };
    const copy = andClose(() => draft.openKeys(rules, { copyOf: name }));
    const edit = andClose(() => draft.openKeys(rules, { id }));
    const row = h(
      "div",
      { class: "kept" },
      button(h("bdi", {}, name), copy),
      button(tr("Edit"), edit, { kind: "quiet", "aria-label": tr("Edit {name}", { name }) }),
      iconButton("close", tr("Delete {name}", { name }), forget),
    );
    return row;
  });
  const help = tr("Tap a name to start from a copy, or Edit to change the rules themselves.");
  const dialog = openDialog(
    tr("Start from"),
    kept.length > 0 && [h("h3", {}, tr("Your saved rules")), h("small", {}, help), ...kept],
    h("h3", {}, tr("A built-in game")),
    h("div", { class: "choice-grid" }, presets),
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
    const help = tr("Whoever opens it gets these rules, ready to play or change.");
    await shareDialog(tr("Share these rules"), `#/rules/${code}`, help);
  };
  const exportFile = async () => {
    const { name, toml } = await draft.usable();
    download(fileName(name, "toml"), toml, "application/toml");
  };
  const actions = h(
    "div",
    { class: "outlets" },
    button(tr("Share"), share, { kind: "quiet", icon: "share" }),
    button(tr("Export"), exportFile, { kind: "quiet", icon: "download" }),
    button(tr("Print"), () => draft.usable().then(() => print()), { kind: "quiet", icon: "print" }),
    button(tr("Play"), () => openPlay(draft), { kind: "primary", icon: "play" }),
  );
  const conflict = button(tr("Show the conflict"), showConflict, { kind: "danger", icon: "warning" });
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
    tr("Play {name}", { name }),
    button(tr("Play against bots"), () => playBots(changes), { kind: "primary large", icon: "bot" }),
    button(tr("Make a table for friends"), () => makeTable(changes), { kind: "large", icon: "people" }),
  );
}
