// House rules kept in this browser, which the editor writes and the choice of game lists.

import { load, save } from "./storage.js";

/**
 * @typedef {{ name?: string, extends?: string, [key: string]: any }} RulesFile A rules file's keys.
 * @typedef {{ id: string, rules: RulesFile }} KeptRules
 */

/** @returns {KeptRules[]} The most recently kept first. */
export function keptRules() {
  return load("house-rules", []);
}

/**
 * Keep new rules, or replace those with this id.
 * @param {RulesFile} rules
 * @param {string} [id]
 * @returns {string} Their id.
 */
export function keepRules(rules, id = crypto.getRandomValues(new Uint32Array(1))[0].toString(36)) {
  save("house-rules", [{ id, rules }, ...keptRules().filter((kept) => kept.id !== id)]);
  return id;
}

/** @param {string} id */
export function forgetRules(id) {
  save(
    "house-rules",
    keptRules().filter((kept) => kept.id !== id),
  );
}
