// A game's well-known house rules, as switches over its settings.

import { toggle } from "../ui/controls.js";

/** @import { Switch } from "../lib/protocol.js" */
/** @typedef {Record<string, any>} Settings */

/**
 * @param {Switch[]} switches
 * @param {Settings} settings Spelled out.
 * @param {Settings} usual The game's own.
 * @param {(changes: Settings) => unknown} onChange
 */
export function switchList(switches, settings, usual, onChange) {
  return switches.map(({ label, keys, clashes }) =>
    toggle(label, isOn(keys, settings), (isWanted) => {
      const clashing = switches.filter((each) => clashes.includes(each.name));
      const off = isWanted ? clashing.filter((each) => isOn(each.keys, settings)) : [{ keys }];
      const changed = structuredClone(settings);
      for (const each of off) copy(each.keys, usual, changed);
      if (isWanted) copy(keys, keys, changed);
      const differs = (/** @type {string} */ key) => !same(changed[key], settings[key]);
      onChange(Object.fromEntries(Object.entries(changed).filter(([key]) => differs(key))));
    }),
  );
}

/**
 * The first key tells. Any others only make the game's length or deck fit, and may be changed.
 * @param {Settings} keys
 * @param {Settings | undefined} settings
 * @returns {boolean}
 */
function isOn(keys, settings) {
  const [[key, value]] = Object.entries(keys);
  return isTable(value) ? isOn(value, settings?.[key]) : same(value, settings?.[key]);
}

/**
 * Give `target` the values that `source` has for these keys.
 * @param {Settings} keys
 * @param {Settings | undefined} source
 * @param {Settings} target
 */
function copy(keys, source, target) {
  for (const [key, value] of Object.entries(keys)) {
    if (isTable(value)) copy(value, source?.[key], (target[key] ??= {}));
    else if (source && key in source) target[key] = source[key];
    else delete target[key];
  }
}

/** @type {(value: unknown) => boolean} */
const isTable = (value) => typeof value === "object" && !Array.isArray(value);

/** @type {(one: unknown, other: unknown) => boolean} */
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
