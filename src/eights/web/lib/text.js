/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * A name fenced off, so that one written right to left cannot reorder the sentence around it.
 * @param {string} name
 */
export const isolated = (name) => `\u2068${name}\u2069`;

/** @param {string[]} names */
export const listed = (names) => new Intl.ListFormat("en-GB").format(names.map(isolated));
