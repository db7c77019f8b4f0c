// The language that the page is shown in, as the server describes it.

/**
 * @typedef {object} Language
 * @property {string} code
 * @property {{ code: string, name: string }[]} languages All that there are.
 * @property {Record<string, string>} messages By their codes. Plural forms end in ".one" and so on.
 * @property {Record<string, string>} cards
 * @property {Record<string, string>} ranks
 * @property {Record<string, string>} suits
 * @property {Record<string, string>} indices What a card's corner shows for each rank.
 * @property {string[]} games The presets to suggest.
 */

/** @type {Language} No words until `setLanguage`. */
export let language = {
  code: "en",
  languages: [],
  messages: {},
  cards: {},
  ranks: {},
  suits: {},
  indices: {},
  games: [],
};

/** @param {Language} chosen */
export function setLanguage(chosen) {
  language = chosen;
  document.documentElement.lang = chosen.code;
}
