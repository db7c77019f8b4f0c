// The control for each setting, made from its declaration, with room for a problem beside it.

import { cardChip } from "../../cards/card.js";
import { JOKER, RANKS, cardName, rankIndex, rankName, rankOf } from "../../cards/notation.js";
import { fill, h, set } from "../../lib/dom.js";
import { tr } from "../../lib/text.js";
import { field, segmented, toggle, uniqueId } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { panel } from "../../ui/page.js";
import { notice } from "../parts.js";
import { ALL_RANKS } from "./draft.js";

/** @import { Draft, Group, Rules, Setting } from "./draft.js" */

/**
 * @typedef {object} Subject What a group of controls edits: the whole game, a rank or a card.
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
    value: (key) => draft.rules[key],
    usual: (key) => draft.base[key],
    change: (key, value) => draft.edit((rules) => (rules[key] = value)),
    problem(key) {
      if (draft.conflict?.key === key) return { kind: "error", text: draft.conflict.reason };
      const { deal_warning: tooFewCards, warnings = {} } = draft.description ?? {};
      const text = (key === "hand" && tooFewCards) || warnings[key];
      return text ? { kind: "warning", text } : null;
    },
  };
  const { card: _, ...groups } = draft.catalogue.groups;
  return Object.values(groups).map((group) => panel(group.title, settingList(draft, group, game)));
}

/**
 * A group's common settings, and the rest behind "More".
 * @param {Draft} draft
 * @param {Group} group
 * @param {Subject} subject
 * @param {AbortSignal} [signal] Ends the updates.
 */
export function settingList(draft, { title, controls }, subject, signal) {
  /** @param {boolean} isRare */
  const rows = (isRare) =>
    controls
      .filter(({ rare }) => rare === isRare)
      .map((setting) => {
        const { element, show } = settingRow(draft, setting, subject);
        draft.watch(show, signal);
        return element;
      });
  const summary = h(
    "summary",
    { "aria-label": tr("page.editor.more_title", { title }) },
    tr("page.common.more"),
  );
  const more = h("details", {}, summary, rows(true));
  // What is changed, or has a problem, must not stay hidden.
  const reveal = () => (more.open ||= more.querySelector("[data-changed], .notice") !== null);
  draft.watch(reveal, signal);
  return h("div", { class: "settings" }, rows(false), more.childElementCount > 1 && more);
}

/**
 * The ranks that a game's deck has.
 * @param {Rules} rules
 */
export function ranksIn({ without, jokers }) {
  return ALL_RANKS.filter((rank) => (rank === JOKER ? jokers > 0 : !without.includes(rank)));
}

/**
 * @param {Draft} draft
 * @param {Setting} setting
 * @param {Subject} subject
 */
function settingRow(draft, setting, subject) {
  const { key } = setting;
  const control = controlFor(draft, setting, (value) => subject.change(key, value));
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
 * @param {Draft} draft
 * @param {Setting} setting
 * @param {(value: unknown) => void} change
 * @returns {Control}
 */
function controlFor(draft, setting, change) {
  const { kind, label, help, choices } = setting;
  if (kind === "number") return stepper(setting, change);
  if (kind === "text") return textBox(setting, change);
  if (kind === "switch")
    return ticked(toggle(label, false, change, help ?? undefined), (_, isOn) => isOn);
  if (kind === "choice")
    return ticked(segmented(label, choices, "", change), (own, chosen) => own === chosen);
  return cardChoice(draft, setting, change);
}

/**
 * @param {Setting} setting
 * @param {(text: string) => void} change
 * @returns {Control}
 */
function textBox({ label, help, most }, change) {
  const input = h("input", { maxlength: most, autocomplete: "off" });
  input.addEventListener("input", () => change(input.value));
  return {
    element: field(label, input, help),
    show(text) {
      if (input.value !== text) input.value = text;
    },
  };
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
 * A box for each rank and, where the key takes them, for each single card.
 * @param {Draft} draft
 * @param {Setting} setting
 * @param {(names: string[]) => void} change
 * @returns {Control}
 */
function cardChoice(draft, { label, help, choices, most }, change) {
  const names = choices.map(([name]) => name);
  const onchange = () => change(boxes.filter((box) => box.checked).map((box) => box.value));
  /** @type {HTMLInputElement[]} */
  const boxes = names.map((value) => {
    const spoken = ALL_RANKS.includes(value) ? rankName(value) : cardName(value);
    return h("input", { type: "checkbox", value, "aria-label": spoken, onchange });
  });
  const labels = boxes.map((box) => {
    const { value } = box;
    const sign = value === JOKER ? "★" : RANKS.includes(value) ? rankIndex(value) : cardChip(value);
    return h("label", {}, box, h("span", { "aria-hidden": true }, sign));
  });
  const singles = labels.splice(ALL_RANKS.length);
  const cards = h(
    "details",
    {},
    h("summary", {}, tr("page.editor.single_cards")),
    h("div", {}, singles),
  );
  const element = h(
    "fieldset",
    { class: "segmented ranks" },
    h("legend", {}, label, help && h("small", {}, help)),
    h("div", {}, labels),
    singles.length > 0 && cards,
  );
  // A list that may name jokers is about cards in play, so it offers only those of the deck.
  const isAboutPlay = names.includes(JOKER);
  return {
    element,
    show(chosen) {
      const offered = isAboutPlay ? ranksIn(draft.rules) : RANKS;
      for (const box of boxes) {
        box.checked = chosen.includes(box.value);
        box.disabled = !box.checked && most > 0 && chosen.length >= most;
        const rank = ALL_RANKS.includes(box.value) ? box.value : rankOf(box.value);
        if (box.parentElement) box.parentElement.hidden = !box.checked && !offered.includes(rank);
      }
      cards.open ||= cards.querySelector(":checked") !== null;
    },
  };
}

/**
 * @param {Setting} setting
 * @param {(value: number | null) => void} change
 * @returns {Control}
 */
function stepper({ label, help, least: min, most: max, step }, change) {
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
      const from = Math.round(shown ?? 0);
      // Three wins, say, are counted one by one.
      const by = from + sign > 0 && from + sign <= step ? 1 : step;
      const value = Math.min(max, Math.max(min, from + sign * by));
      if (value !== shown) change(value);
    };
    const name =
      sign > 0 ? tr("page.editor.label_more", { label }) : tr("page.editor.label_fewer", { label });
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
