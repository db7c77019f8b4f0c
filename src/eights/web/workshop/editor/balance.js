// The balance panel: what simulated games say of the rules, beside their preset.

import { fill, h, set } from "../../lib/dom.js";
import { messageOf, request } from "../../lib/http.js";
import { tr } from "../../lib/text.js";
import { button, field, select } from "../../ui/controls.js";
import { panel } from "../../ui/page.js";
import { API, notice } from "../parts.js";
import { reportView } from "./report.js";

/** @import { Draft } from "./draft.js" */

const PAUSE_MS = 200;
const USUAL_PLAYERS = 4;

/**
 * It asks the server only while it is shown, and only when the question has changed.
 * @param {Draft} draft
 * @param {AbortSignal} signal
 */
export function balancePanel(draft, signal) {
  let wanted = USUAL_PLAYERS;
  let asked = "";
  let timer = 0;
  let asking = new AbortController();
  const choice = select([], "", (players) => {
    wanted = Number(players);
    update();
  });
  const verdict = h("div", { class: "stack", role: "status" });
  const report = h("div", { class: "stack report" });
  const element = panel(
    tr("page.common.balance"),
    field(tr("page.editor.table"), choice),
    verdict,
    report,
  );
  set(element, { hidden: true, tabindex: 0, "aria-label": tr("page.common.balance") });

  async function update() {
    if (element.hidden || signal.aborted) return;
    const rules = draft.conflict ? null : draft.description?.settings;
    const players = Math.min(wanted, rules?.max_players ?? wanted);
    // A new name is no reason to simulate again.
    const body = { rules: { ...rules, name: "" }, preset: draft.source.preset, players };
    if (asked === JSON.stringify(body)) return;
    asked = JSON.stringify(body);
    asking.abort();
    asking = new AbortController();
    const question = asking.signal;
    if (!rules) return show(notice("warning", tr("page.editor.settle_conflict_in_rules")));

    offer(rules.max_players, players);
    set(report, { "aria-busy": true });
    fill(
      verdict,
      h("p", { class: "muted" }, tr("page.editor.bots_trying_rules")),
      h("progress", { "aria-label": tr("page.editor.simulating") }),
    );
    try {
      const answer = await request("POST", `${API}/balance`, { body, signal: question });
      if (question.aborted) return;
      /** @type {HTMLElement[]} */
      const warnings = answer.warnings.map((/** @type {string} */ text) => notice("warning", text));
      const fine = notice("good", tr("page.editor.no_warnings_rounds_end"));
      show(warnings.length ? warnings : fine, reportView(answer));
    } catch (error) {
      if (question.aborted) return;
      asked = "";
      show([notice("error", messageOf(error)), button(tr("page.common.try_again"), update)]);
    }
  }

  /**
   * @param {HTMLElement | HTMLElement[]} headline
   * @param {HTMLElement[]} [figures]
   */
  function show(headline, figures) {
    fill(verdict, headline);
    fill(set(report, { "aria-busy": false }), figures);
  }

  /**
   * @param {number} most
   * @param {number} chosen
   */
  function offer(most, chosen) {
    const counts = Array.from({ length: most - 1 }, (_, index) => index + 2);
    fill(
      choice,
      counts.map((value) =>
        h("option", { value }, tr("page.editor.count_players", { count: value })),
      ),
    );
    choice.value = String(chosen);
  }

  draft.addEventListener("change", () => {
    clearTimeout(timer);
    timer = setTimeout(update, PAUSE_MS);
  });
  signal.addEventListener("abort", () => asking.abort());
  return {
    element,
    /** @param {boolean} isShown */
    setShown(isShown) {
      element.hidden = !isShown;
      update();
    },
  };
}
