// Helpers for sentences. Each sentence is written whole, in one template, so it can be translated.

const LONGEST_SHORT_NAME = 12;

/**
 * The form of a sentence that fits a count.
 * @param {number} count
 * @param {string} one
 * @param {string} other
 */
export const plural = (count, one, other) => (count === 1 ? one : other);

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/**
 * A template whose values may be elements, as children for `h`.
 * @param {TemplateStringsArray} words
 * @param {(Node | string | number)[]} values
 */
export const withElements = (words, ...values) =>
  words.flatMap((part, index) => [part, values[index] ?? ""]).filter((part) => part !== "");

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
export const listed = (names) => new Intl.ListFormat("en-GB").format(names.map(isolated));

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
  return `${all.slice(0, LONGEST_SHORT_NAME - 3).join("").trimEnd()}…${number}`;
}
