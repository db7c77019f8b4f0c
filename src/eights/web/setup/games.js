// The games on offer: the server's presets, and the house rules kept in this browser.

import { keptRules } from "../lib/house-rules.js";
import { request } from "../lib/http.js";
import { language } from "../lib/language.js";
import { capitalised, tr } from "../lib/text.js";
import { lastSetup } from "./last-setup.js";

/** @import { RulesFile } from "../lib/house-rules.js" */
/** @import { Catalogue, Rules } from "../lib/protocol.js" */

/** @typedef {Catalogue["presets"][number]} Preset */
/** @typedef {{ id: string, name: string, rules: RulesFile, preset?: Preset }} OfferedGame */

/** @type {Record<string, Catalogue>} By language. */
const catalogues = {};

/** @returns {Promise<Catalogue>} */
export async function loadCatalogue() {
  return (catalogues[language.code] ??= withOwnGame(await request("GET", "api/games?brief=true")));
}

export function forgetCatalogue() {
  delete catalogues[language.code];
}

/** @param {any} catalogue */
function withOwnGame({ own_game, ...catalogue }) {
  const country = catalogue.name ?? tr("page.common.house_rules");
  if (own_game)
    catalogue.presets.unshift({ ...own_game, country, line: "", switches: [], own_rules: true });
  return catalogue;
}

/**
 * @param {Catalogue} catalogue
 * @param {string} id
 */
export const rulesOf = (catalogue, id) =>
  offeredGames(catalogue).find((game) => game.id === id)?.rules ?? {};

/**
 * The games to try first: the server's own, and those that are played where the language is.
 * @param {Catalogue} catalogue
 */
export const suggestedGames = ({ presets: [first] }) =>
  first.own_rules ? [first.preset, ...language.games] : language.games;

/**
 * @param {Catalogue} catalogue
 * @returns {OfferedGame[]}
 */
export function offeredGames({ presets }) {
  return [
    ...presets.map((preset) => ({
      id: preset.preset,
      name: preset.name,
      rules: preset.own_rules ? preset.settings : { extends: preset.preset },
      preset,
    })),
    ...keptRules().map(({ id, rules }) => ({
      id,
      name: rules.name || tr("page.common.house_rules"),
      rules,
    })),
  ];
}

/**
 * @param {RulesFile} rules
 * @returns {Promise<Rules>}
 */
export function explain(rules) {
  return request("POST", "api/rules", { body: { rules } });
}

/**
 * @param {Catalogue} catalogue
 * @returns {[level: string, label: string][]}
 */
export function botChoices({ bots }) {
  return bots.map(({ level, name }) => [level, capitalised(name)]);
}

/**
 * @param {Catalogue} catalogue
 * @returns {[preset: string, title: string][]}
 */
export function presetChoices({ presets }) {
  return presets.map(({ preset, name }) => [preset, name]);
}

/**
 * Without the server's own game, which has no ladder and no daily puzzle.
 * @param {Catalogue} catalogue
 * @returns {Catalogue}
 */
export const builtIn = (catalogue) => ({
  ...catalogue,
  presets: catalogue.presets.filter(({ own_rules }) => !own_rules),
});

/**
 * The preset chosen on the first screen, or else the first that the language suggests.
 * @param {Catalogue} catalogue
 */
export function lastPreset(catalogue) {
  const { presets } = catalogue;
  const wanted = [lastSetup().game, ...suggestedGames(catalogue)];
  return wanted.flatMap((id) => presets.filter(({ preset }) => preset === id))[0] ?? presets[0];
}

/**
 * The number of opponents that was asked for, or else the nearest that the game can seat.
 * @param {Pick<Rules, "table_sizes">} rules
 * @param {number} wanted
 */
export function opponentsFor({ table_sizes }, wanted) {
  return (table_sizes.find((size) => size > wanted) ?? table_sizes.at(-1) ?? 2) - 1;
}
