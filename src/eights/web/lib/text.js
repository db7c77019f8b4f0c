// The page's own words, by their codes in catalogue/english/page/. Call `tr` when drawing: the
// language can change.

import { language } from "./language.js";

/** @typedef {Record<string, string | number | string[]>} Values */

const PLACEHOLDER = /\{(\w+)(?::(\w+))?\}/g;
const LONGEST_SHORT_NAME = 12;

/**
 * `{x}` is replaced by a value, `{x:player}` by a name, and `{x:players}` by a list of names.
 * A message with plural forms is chosen by its `count`.
 * @param {string} code
 * @param {Values} [values]
 */
export function tr(code, values = {}) {
  const { messages } = language;
  const form = () => new Intl.PluralRules(language.code).select(Number(values.count));
  const template = messages[code] ?? messages[`${code}.${form()}`] ?? messages[`${code}.other`];
  return filled(template ?? code, values);
}

/**
 * Children for `h`, from a sentence whose remaining placeholders stand for elements.
 * @param {string} sentence
 * @param {Record<string, Node>} elements
 */
export function withElements(sentence, elements) {
  const parts = sentence.split(/\{(\w+)\}/);
  return parts.map((part, at) => (at % 2 ? (elements[part] ?? `{${part}}`) : part));
}

/**
 * @param {string} template
 * @param {Values} values
 */
function filled(template, values) {
  return template.replace(PLACEHOLDER, (placeholder, name, form) => {
    const value = values[name];
    if (value === undefined) return placeholder;
    if (Array.isArray(value)) return listed(value);
    return form === "player" ? isolated(String(value)) : String(value);
  });
}

/**
 * Labels that stand side by side, leaving out those that do not apply.
 * @param {(string | number | false | null | undefined)[]} labels
 * @param {string} [separator]
 */
export const joined = (labels, separator = ", ") => labels.filter(Boolean).join(separator);

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * A name marked so that one written right to left cannot reorder the sentence around it.
 * @param {string} name
 */
export const isolated = (name) => `\u2068${name}\u2069`;

/** @param {string[]} names */
export const listed = (names) => new Intl.ListFormat(locale()).format(names.map(isolated));

/** The tag for `Intl`. The English is British. */
export const locale = () => (language.code === "en" ? "en-GB" : language.code);

/** @param {string} text */
export const letters = (text) => [...new Intl.Segmenter().segment(text)].map((s) => s.segment);

/**
 * A name, and the number at its end that tells it from another: "South" and " 2".
 * @param {string} name
 */
export function splitNumber(name) {
  const number = / \d{1,2}$/.exec(name)?.[0] ?? "";
  return [name.slice(0, name.length - number.length), number];
}

/** @param {string} name */
export function shortName(name) {
  const [start, number] = splitNumber(name);
  const all = letters(start);
  if (all.length <= LONGEST_SHORT_NAME) return name;
  return `${all
    .slice(0, LONGEST_SHORT_NAME - 3)
    .join("")
    .trimEnd()}…${number}`;
}
