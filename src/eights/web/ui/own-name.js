// The name this device's owner goes by. It is optional, and remembered.

import { h } from "../lib/dom.js";
import { prefer, preferences } from "../lib/preferences.js";
import { tr } from "../lib/text.js";
import { field } from "./controls.js";

const LONGEST_NAME = 24;

/** @param {number} seat */
export const defaultName = (seat) => tr("page.common.player_number", { number: seat + 1 });

/** @param {number} seat */
export const ownName = (seat) => preferences().name || defaultName(seat);

/** @param {string} [help] */
export function nameField(help) {
  const input = nameInput(preferences().name, tr("page.common.optional"));
  input.addEventListener("input", () => prefer({ name: input.value.trim() }));
  return field(tr("page.common.your_name"), input, help);
}

/**
 * @param {string} value
 * @param {string} placeholder
 */
export function nameInput(value, placeholder) {
  return h("input", {
    value,
    placeholder,
    maxlength: LONGEST_NAME,
    autocomplete: "off",
    autocapitalize: "words",
  });
}
