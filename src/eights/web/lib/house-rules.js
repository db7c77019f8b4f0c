// House rules kept in this browser, which the editor writes and the choice of game lists.

import { load, save } from "./storage.js";

/**
 * @typedef {{ name?: string, extends?: string, [key: string]: any }} RulesFile A rules file's keys.
 * @typedef {{ id: string, rules: RulesFile }} KeptRules
 */

const LONGEST_NAME = 60;

/** Fires "change" when this tab has kept or forgotten rules. */
export const rulesEvents = new EventTarget();

/** @returns {KeptRules[]} The most recently kept first. No two have one name. */
export function keptRules() {
  /** @type {KeptRules[]} */
  const kept = [];
  // The first release let rules share a name. The oldest keeps it.
  for (const { id, rules } of load("house-rules", kept).toReversed())
    kept.unshift({ id, rules: { ...rules, name: unusedName(rules.name ?? "", kept) } });
  return kept;
}

/**
 * Keep new rules, or replace those with this id. A name that is taken gets a number.
 * @param {RulesFile} rules
 * @param {string} [id]
 * @returns {KeptRules & { isLasting: boolean }} Not lasting where the browser refuses to store.
 */
export function keepRules(rules, id = crypto.getRandomValues(new Uint32Array(1))[0].toString(36)) {
  const others = keptRules().filter((kept) => kept.id !== id);
  const kept = { id, rules: { ...rules, name: unusedName(rules.name ?? "", others) } };
  return { ...kept, isLasting: store([kept, ...others]) };
}

/** @param {string} id */
export function forgetRules(id) {
  store(keptRules().filter((kept) => kept.id !== id));
}

/** @param {KeptRules[]} all */
function store(all) {
  // Once whoever made the change has finished with it.
  queueMicrotask(() => rulesEvents.dispatchEvent(new Event("change")));
  return save("house-rules", all);
}

/**
 * @param {string} wanted
 * @param {KeptRules[]} [kept]
 */
export function unusedName(wanted, kept = keptRules()) {
  const taken = new Set(kept.map(({ rules }) => rules.name?.toLowerCase()));
  const stem = [...wanted.replace(/ \d+$/, "")].slice(0, LONGEST_NAME - 4).join("");
  let name = wanted;
  for (let number = 2; taken.has(name.toLowerCase()); number++) name = `${stem} ${number}`;
  return name;
}
