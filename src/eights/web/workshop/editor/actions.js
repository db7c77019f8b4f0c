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
    tryToOpen(tr("page.editor.file_did_not_open"), async () => {
      await draft.open(await request("POST", `${API}/rules/import`, { body: file }));
      toast(tr("page.editor.opened_name", { name: draft.rules.name }));
    });
  /** @param {Route} route */
  const follow = ({ parts, query }) => {
    const kept = keptRules().find(({ id }) => id === query.get("kept"));
    const preset = query.get("preset") ?? "";
    const failure = tr("page.editor.link_did_not_open");
    if (parts.length > 0)
      return tryToOpen(failure, async () => draft.openKeys(await unpack(parts.join("/"))));
    if (kept) return tryToOpen(failure, () => draft.openKeys(kept.rules, { id: kept.id }));
    return Object.hasOwn(draft.catalogue.presets, preset) ? draft.startFrom(preset) : null;
  };

  const maxlength = draft.catalogue.schema.properties.name.maxLength;
  const name = h("input", { maxlength, autocomplete: "off" });
  name.addEventListener("input", () => draft.edit((rules) => (rules.name = name.value)));
  const origin = h("small", { role: "status" });
  const keep = button(tr("page.common.save"), () => draft.edit(() => {}), { icon: "check" });
  draft.watch(() => {
    if (rulesAtProblem !== JSON.stringify(draft.rules)) fill(problems);
    if (name.value !== draft.rules.name) name.value = draft.rules.name;
    const isPreset = draft.rules.name === draft.base.name && !draft.kept;
    const { title: game } = draft.catalogue.games[draft.source.preset];
    const text = isPreset
      ? tr("page.editor.change_anything_make")
      : `${tr("page.editor.based_on_game", { game })} ${savingInWords(draft)}`;
    if (origin.textContent !== text) fill(origin, text);
    keep.hidden = isPreset || Boolean(draft.kept || draft.source.isEdited || draft.source.copyOf);
  });
  const element = h(
    "section",
    { class: "panel stack", "aria-label": tr("page.editor.your_rules") },
    problems,
    h("div", {}, field(tr("page.common.name"), name), origin),
    h(
      "div",
      { class: "row even" },
      button(tr("page.editor.start_from_label"), () => openSources(draft), { icon: "book" }),
      button(tr("page.editor.import"), () => chooseFile(importFile), { icon: "upload" }),
      keep,
    ),
  );
  return { element, follow };
}

/** @param {Draft} draft */
function savingInWords({ source, kept, conflict, obstacle, rules }) {
  if (obstacle === "server") return tr("page.editor.not_saved_yet_server");
  if (obstacle === "storage") return tr("page.editor.browser_cannot_save_them");
  if (source.isEdited)
    return conflict ? tr("page.editor.not_saved_until_conflict") : tr("page.editor.saving");
  if (!kept)
    return source.copyOf ? tr("page.editor.change_saved_as_copy") : tr("page.editor.not_saved_yet");
  const name = kept.rules.name ?? "";
  if (name === rules.name.trim()) return tr("page.editor.saved_in_browser");
  return tr("page.editor.saved_in_browser_as_name", { name });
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
      const question = tr("page.editor.delete_name_sentence", { name });
      if (
        !(await confirmed(
          question,
          tr("page.editor.they_go_from_browser"),
          tr("page.common.delete"),
        ))
      )
        return;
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
      button(tr("page.common.edit"), edit, {
        kind: "quiet",
        "aria-label": tr("page.editor.edit_name", { name }),
      }),
      iconButton("close", tr("page.editor.delete_name", { name }), forget),
    );
    return row;
  });
  const help = tr("page.editor.tap_name_start");
  const dialog = openDialog(
    tr("page.editor.start_from"),
    kept.length > 0 && [
      h("h3", {}, tr("page.editor.your_saved_rules")),
      h("small", {}, help),
      ...kept,
    ],
    h("h3", {}, tr("page.editor.built_in_game")),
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
    const help = tr("page.editor.whoever_opens_gets_rules");
    await shareDialog(tr("page.editor.share_these_rules"), `#/rules/${code}`, help);
  };
  const exportFile = async () => {
    const { name, toml } = await draft.usable();
    download(fileName(name, "toml"), toml, "application/toml");
  };
  const actions = h(
    "div",
    { class: "outlets" },
    button(tr("page.common.share"), share, { kind: "quiet", icon: "share" }),
    button(tr("page.editor.export"), exportFile, { kind: "quiet", icon: "download" }),
    button(tr("page.editor.print"), () => draft.usable().then(() => print()), {
      kind: "quiet",
      icon: "print",
    }),
    button(tr("page.common.play"), () => openPlay(draft), { kind: "primary", icon: "play" }),
  );
  const conflict = button(tr("page.editor.show_the_conflict"), showConflict, {
    kind: "danger",
    icon: "warning",
  });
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
    tr("page.editor.play_name", { name }),
    button(tr("page.editor.play_against_bots"), () => playBots(changes), {
      kind: "primary large",
      icon: "bot",
    }),
    button(tr("page.editor.make_table_for_friends"), () => makeTable(changes), {
      kind: "large",
      icon: "people",
    }),
  );
}
