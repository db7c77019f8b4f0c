// The control for each setting, chosen by its schema, with room for a conflict beside it.

import { RANKS, rankName } from "../../cards/notation.js";
import { fill, h, set } from "../../lib/dom.js";
import { segmented, toggle, uniqueId } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { panel } from "../../ui/page.js";
import { notice } from "../parts.js";
import { GROUPS } from "./words.js";

/** @import { Draft } from "./draft.js" */
/** @import { Group, Words } from "./words.js" */

/**
 * @typedef {object} Subject What a group of controls edits: the whole game, a rank or a card.
 * @property {Record<string, any>} schemas
 * @property {(key: string) => any} value
 * @property {(key: string) => any} usual The value in the preset.
 * @property {(key: string, value: unknown) => void} change
 * @property {(key: string) => Problem} problem
 *
 * @typedef {{ kind: "error" | "warning", text: string } | null} Problem
 * @typedef {{ element: HTMLElement, show(value: any): void }} Control
 */

/** @param {Draft} draft */
export function settingPanels(draft) {
  /** @type {Subject} */
  const game = {
    schemas: draft.catalogue.schema.properties,
    value: (key) => draft.rules[key],
    usual: (key) => draft.base[key],
    change: (key, value) => draft.edit((rules) => (rules[key] = value)),
    problem(key) {
      if (draft.conflict?.key === key) return { kind: "error", text: draft.conflict.reason };
      const text = key === "hand" && draft.description?.deal_warning;
      return text ? { kind: "warning", text } : null;
    },
  };
  return GROUPS.map((group) => panel(group.title, settingList(draft, group, game)));
}

/**
 * A group's common settings, and the rest behind "More".
 * @param {Draft} draft
 * @param {Group} group
 * @param {Subject} subject
 * @param {AbortSignal} [signal] Ends the updates.
 */
export function settingList(draft, { title, common, rare }, subject, signal) {
  /** @param {Record<string, Words>} settings */
  const rows = (settings) =>
    Object.entries(settings).map(([key, words]) => {
      const { element, show } = settingRow(key, words, subject);
      draft.watch(show, signal);
      return element;
    });
  const summary = h("summary", { "aria-label": `More: ${title}` }, "More");
  const more = h("details", {}, summary, rows(rare));
  more.open = more.querySelector("[data-changed], .notice") !== null;
  return h("div", { class: "settings" }, rows(common), Object.keys(rare).length > 0 && more);
}

/**
 * @param {string} key
 * @param {Words} words
 * @param {Subject} subject
 */
function settingRow(key, words, subject) {
  const control = controlFor(subject.schemas[key], words, (value) => subject.change(key, value));
  const problems = h("div", { id: uniqueId() });
  const element = h("div", { class: "setting", "data-key": key }, control.element, problems);
  const inputs = element.querySelectorAll("input");
  for (const input of inputs) {
    const help = input.getAttribute("aria-describedby") ?? "";
    set(input, { "aria-describedby": `${problems.id} ${help}`.trim() });
  }
  const show = () => {
    const [value, problem] = [subject.value(key), subject.problem(key)];
    control.show(value);
    set(element, { "data-changed": String(value) !== String(subject.usual(key)) });
    for (const input of inputs) set(input, { "aria-invalid": problem?.kind === "error" });
    showProblem(problems, problem);
  };
  return { element, show };
}

/**
 * A problem that still stands is left alone, so that a screen reader says it once.
 * @param {HTMLElement} place
 * @param {Problem} problem
 */
export function showProblem(place, problem) {
  if (place.textContent === (problem?.text ?? "")) return;
  fill(place, problem && notice(problem.kind, problem.text));
  // It appears under the control in use, which may be at the edge of the screen.
  if (problem && place.parentElement?.contains(document.activeElement))
    place.scrollIntoView({ block: "nearest" });
}

/**
 * @param {any} schema
 * @param {Words} words
 * @param {(value: unknown) => void} change
 * @returns {Control}
 */
function controlFor(schema, words, change) {
  if (schema.type === "integer") return stepper(schema, words, change);
  if (schema.type === "array") return rankChoice(words, change);
  if (schema.type === "boolean")
    return ticked(toggle(words.label, false, change, words.help), (_, isOn) => isOn);
  const choices = Object.entries(words.choices ?? {});
  return ticked(segmented(words.label, choices, "", change), (own, chosen) => own === chosen);
}

/**
 * @param {HTMLElement} element
 * @param {(own: string, value: any) => boolean} isTicked
 * @returns {Control}
 */
function ticked(element, isTicked) {
  return {
    element,
    show(value) {
      for (const input of element.querySelectorAll("input"))
        input.checked = isTicked(input.value, value);
    },
  };
}

/**
 * @param {Words} words
 * @param {(ranks: string[]) => void} change
 */
function rankChoice({ label }, change) {
  const onchange = () => change(boxes.filter((box) => box.checked).map((box) => box.value));
  /** @type {HTMLInputElement[]} */
  const boxes = RANKS.map((value) =>
    h("input", { type: "checkbox", value, "aria-label": rankName(value), onchange }),
  );
  const labels = boxes.map((box) => h("label", {}, box, h("span", {}, box.value)));
  return ticked(
    h("fieldset", { class: "segmented ranks" }, h("legend", {}, label), h("div", {}, labels)),
    (rank, ranks) => ranks.includes(rank),
  );
}

/**
 * @param {{ minimum: number, maximum: number }} range
 * @param {Words} words
 * @param {(value: number | null) => void} change
 * @returns {Control}
 */
function stepper({ minimum: min, maximum: max }, { label, help, step = 1 }, change) {
  const input = h("input", { id: uniqueId(), type: "number", inputmode: "numeric", min, max });
  /** @type {number | null} */
  let shown = null;
  const typed = () => (input.value === "" ? null : input.valueAsNumber);
  // A number on its way to being typed is not yet a mistake.
  input.addEventListener("input", () => input.value && input.checkValidity() && change(typed()));
  input.addEventListener("change", () => typed() !== shown && change(typed()));
  /** @param {-1 | 1} sign */
  const nudge = (sign) => {
    const onclick = () => {
      const value = Math.min(max, Math.max(min, Math.round(shown ?? 0) + sign * step));
      if (value !== shown) change(value);
    };
    const name = `${label}: ${sign > 0 ? "more" : "fewer"}`;
    // The arrow keys do the same in the field, so the buttons need no stop of their own.
    const attributes = { type: "button", class: "button round", tabindex: -1, "aria-label": name };
    return h("button", { ...attributes, onclick }, icon(sign > 0 ? "plus" : "minus"));
  };
  const [fewer, more] = [nudge(-1), nudge(1)];
  const helpId = `${input.id}-help`;
  input.setAttribute("aria-describedby", helpId);
  const caption = h(
    "div",
    {},
    h("label", { for: input.id }, label),
    h("small", { id: helpId }, help),
  );
  return {
    element: h("div", { class: "stepper" }, caption, fewer, input, more),
    show(value) {
      if (value !== shown && value !== typed()) input.value = String(value ?? "");
      shown = value;
      set(fewer, { "aria-disabled": value <= min });
      set(more, { "aria-disabled": value >= max });
    },
  };
}
