// The rules editor: `#/rules`, and `#/rules/<code>` for rules shared by link.

import { fill, h, loadStyles, set } from "../lib/dom.js";
import { request } from "../lib/http.js";
import { tr } from "../lib/text.js";
import { segmented } from "../ui/controls.js";
import { howToPlay } from "../ui/how-to-play.js";
import { page, panel } from "../ui/page.js";
import { actionBar, sourcePanel } from "./editor/actions.js";
import { balancePanel } from "./editor/balance.js";
import { cardsPanel } from "./editor/cards.js";
import { Draft } from "./editor/draft.js";
import { settingPanels } from "./editor/settings.js";
import { ruleSheet } from "./editor/sheet.js";
import { API, notice } from "./parts.js";

/** @import { Route } from "../app.js" */
/** @import { Choices } from "../ui/controls.js" */

const STYLES = ["workshop.css", "editor/editor.css", "editor/report.css", "editor/sheet.css"];

/**
 * @param {HTMLElement} root
 * @param {Route} route
 */
export async function mount(root, route) {
  const [catalogue] = await Promise.all([
    request("GET", `${API}/settings`),
    ...STYLES.map((sheet) => loadStyles(new URL(sheet, import.meta.url))),
  ]);
  const draft = new Draft(catalogue, route.signal);
  const source = sourcePanel(draft);
  await source.follow(route);
  await draft.catchUp();
  if (!draft.description) await draft.describe();
  if (route.signal.aborted) return;
  // A reload must bring back the edits, not the link that they started from.
  history.replaceState(null, "", "#/rules");

  const form = h(
    "div",
    { class: "stack form" },
    source.element,
    cardsPanel(draft),
    settingPanels(draft),
  );
  const how = howPanel(draft);
  const balance = balancePanel(draft, route.signal);
  const tabs = h("div", { class: "tabs" });

  // A wide screen keeps the form in sight beside the other views.
  const wide = matchMedia("(min-width: 56rem)");
  let formScroll = 0;
  /** @param {string} view */
  const show = (view) => {
    if (!form.hidden) formScroll = scrollY;
    set(form, { hidden: !wide.matches && view !== "edit" });
    set(how, { hidden: view !== "how" });
    balance.setShown(view === "balance");
    if (!wide.matches) scrollTo(0, view === "edit" ? formScroll : 0);
  };
  const layOut = () => {
    /** @type {Choices} */
    const all = [
      ["edit", tr("page.common.edit")],
      ["how", tr("page.common.how_to_play")],
      ["balance", tr("page.common.balance")],
    ];
    const views = all.slice(wide.matches ? 1 : 0);
    fill(tabs, segmented(tr("page.workshop.view"), views, views[0][0], show));
    show(views[0][0]);
  };
  wide.addEventListener("change", layOut, { signal: route.signal });
  layOut();

  const showConflict = () => {
    if (form.hidden) layOut();
    const culprit =
      form.querySelector("[aria-invalid=true], [data-conflict]") ?? form.querySelector(".tile");
    culprit?.closest("details")?.setAttribute("open", "");
    culprit?.scrollIntoView({ block: "center" });
    if (culprit instanceof HTMLElement) culprit.focus();
  };
  root.classList.add("editor");
  fill(
    root,
    page(
      { title: tr("page.common.house_rules"), wide: true },
      h("div", { class: "columns" }, tabs, form, h("div", { class: "side" }, how, balance.element)),
      actionBar(draft, showConflict),
    ),
    ruleSheet(draft, route.signal),
  );
}

/** @param {Draft} draft */
function howPanel(draft) {
  const text = h("div", { class: "stack" });
  draft.watch(() =>
    fill(
      text,
      draft.conflict && notice("warning", tr("page.workshop.settle_conflict_in_rules")),
      howToPlay(draft.description?.how_to_play ?? []),
    ),
  );
  return set(panel(tr("page.common.how_to_play"), text), {
    tabindex: 0,
    "aria-label": tr("page.common.how_to_play"),
  });
}
