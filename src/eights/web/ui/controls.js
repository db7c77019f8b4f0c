// Buttons and labelled form controls.

import { h } from "../lib/dom.js";
import { icon } from "./icons.js";
import { reportError } from "./notices.js";

/** @import { Attributes, Child } from "../lib/dom.js" */
/** @import { IconName } from "./icons.js" */
/** @typedef {[value: string, label: string][]} Choices */

let controls = 0;

export function uniqueId() {
  return `control-${++controls}`;
}

/**
 * A button that ignores taps while its action runs, and shows the error if that fails.
 * @param {Child} label
 * @param {() => unknown} action
 * @param {Attributes & { kind?: string, icon?: IconName }} [options]
 *   `kind` is more classes: "primary", "quiet", "danger", "large". The rest are attributes.
 */
export function button(label, action, { kind = "", icon: name, ...attributes } = {}) {
  const onclick = async () => {
    if (element.hasAttribute("data-busy")) return;
    element.toggleAttribute("data-busy", true);
    try {
      await action();
    } catch (error) {
      reportError(error);
    } finally {
      element.removeAttribute("data-busy");
    }
  };
  const element = h(
    "button",
    { type: "button", class: `button ${kind}`, onclick, ...attributes },
    name && icon(name),
    label,
  );
  return element;
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {() => unknown} action
 */
export function iconButton(name, label, action) {
  return button(null, action, {
    kind: "quiet round",
    icon: name,
    "aria-label": label,
    title: label,
  });
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {Child} [help]
 */
export function field(label, control, help) {
  control.id ||= uniqueId();
  const helpId = `${control.id}-help`;
  if (help) control.setAttribute("aria-describedby", helpId);
  return h(
    "div",
    { class: "field" },
    h("label", { for: control.id }, label),
    control,
    help ? h("small", { id: helpId }, help) : null,
  );
}

/**
 * @param {Choices} choices
 * @param {string} value
 * @param {(value: string) => unknown} onChange
 */
export function select(choices, value, onChange) {
  const element = h(
    "select",
    {},
    choices.map(([choice, label]) =>
      h("option", { value: choice, selected: choice === value }, label),
    ),
  );
  element.addEventListener("change", () => onChange(element.value));
  return element;
}

/**
 * A switch with its label.
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} onChange
 * @param {string} [help]
 */
export function toggle(label, checked, onChange, help) {
  const input = h("input", { type: "checkbox", role: "switch", checked });
  input.addEventListener("change", () => onChange(input.checked));
  return h("label", { class: "toggle" }, h("span", {}, label, help && h("small", {}, help)), input);
}

/**
 * A few choices side by side, of which one is chosen.
 * @param {string} legend
 * @param {Choices} choices
 * @param {string} value
 * @param {(value: string) => unknown} onChange
 */
export function segmented(legend, choices, value, onChange) {
  const name = uniqueId();
  const options = choices.map(([choice, label]) => {
    const onchange = () => onChange(choice);
    const input = h("input", {
      type: "radio",
      name,
      value: choice,
      checked: choice === value,
      onchange,
    });
    return h("label", {}, input, h("span", {}, label));
  });
  return h("fieldset", { class: "segmented" }, h("legend", {}, legend), h("div", {}, options));
}

/**
 * Enter in any of its fields presses the button of type "submit".
 * @param {string} classes
 * @param {Child[]} content
 */
export function form(classes, ...content) {
  const onsubmit = (/** @type {Event} */ event) => event.preventDefault();
  return h("form", { class: classes, onsubmit }, ...content);
}
