// Choices that belong to this device, not to a table.

import { set } from "./dom.js";
import { load, save } from "./storage.js";

const DEFAULTS = {
  name: "",
  /** A language's code, or nothing to follow the browser. */
  language: "",
  theme: "system",
  fourColours: false,
  lessMotion: false,
  sound: true,
  notify: false,
  callAssist: false,
  tips: true,
  sortBy: "suit",
};

/** @typedef {typeof DEFAULTS} Preferences */

/** Fires "change" after `prefer`. */
export const preferenceEvents = new EventTarget();

/** @returns {Preferences} */
export function preferences() {
  return { ...DEFAULTS, ...load("preferences", {}) };
}

/** @param {Partial<Preferences>} changes */
export function prefer(changes) {
  save("preferences", { ...preferences(), ...changes });
  applyPreferences();
  preferenceEvents.dispatchEvent(new Event("change"));
}

export function applyPreferences() {
  const { theme, fourColours, lessMotion } = preferences();
  set(document.documentElement, {
    "data-theme": theme,
    "data-four-colours": fourColours,
    "data-less-motion": lessMotion,
  });
}

export function wantsMotion() {
  return !preferences().lessMotion && !matchMedia("(prefers-reduced-motion: reduce)").matches;
}
