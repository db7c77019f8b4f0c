// The language that the page is shown in, as the server describes it.

/**
 * @typedef {object} Language
 * @property {string} code
 * @property {Record<string, string>} messages By their English. Plural forms end in ".one" and so on.
 */

/** @type {Language} */
export let language = { code: "en", messages: {} };

/** @param {Language} chosen */
export function setLanguage(chosen) {
  language = chosen;
  document.documentElement.lang = chosen.code;
}
