// The choices that families most often differ on, which need no trip to the rules editor.

import { h } from "../lib/dom.js";
import { counted } from "../lib/text.js";
import { field, segmented, select } from "../ui/controls.js";

/** @typedef {Record<string, any>} Settings */

const DEALS = [
  { hand: 5, hand_for_two: 7 },
  { hand: 5, hand_for_two: 5 },
  { hand: 7, hand_for_two: 7 },
];
const ROUNDS = [1, 3, 5, 10];
const TARGETS = [50, 100, 200, 500];

/**
 * @param {Settings} settings Spelled out.
 * @param {(changes: Settings) => unknown} onChange
 */
export function commonChoices(settings, onChange) {
  // Where reaching the target puts a player out, there must still be one.
  const target = settings.eliminate ? settings.target : 0;
  const lengths = [
    ...ROUNDS.map((rounds) => ({ rounds, target })),
    ...TARGETS.map((target) => ({ rounds: 0, target })),
  ];

  /** @type {(options: Settings[], describe: (settings: Settings) => string) => HTMLElement} */
  const choice = (options, describe) => {
    const byLabel = new Map(options.map((changes) => [describe({ ...settings, ...changes }), changes]));
    const labels = [...new Set([...byLabel.keys(), describe(settings)])];
    return select(
      labels.map((label) => [label, label]),
      describe(settings),
      (label) => onChange(byLabel.get(label) ?? {}),
    );
  };

  return [
    segmented(
      "Match by rank or by",
      [["suit", "Suit"], ["colour", "Colour"]],
      settings.match_by,
      (match_by) => onChange({ match_by }),
    ),
    h(
      "div",
      { class: "row even" },
      field("Cards dealt", choice(DEALS, dealOf)),
      field("Length of game", choice(lengths, lengthOf)),
    ),
  ];
}

/** @param {Settings} settings */
export function lengthOf({ rounds, target, eliminate }) {
  const points = target && `${eliminate ? "Out at" : "To"} ${counted(target, "point")}`;
  return [rounds && counted(rounds, "round"), points].filter(Boolean).join(" · ");
}

/** @param {Settings} settings */
function dealOf({ hand, hand_for_two }) {
  return hand === hand_for_two ? counted(hand, "card") : `${hand} (${hand_for_two} for two)`;
}
