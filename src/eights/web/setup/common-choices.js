// The choices that families most often differ on, which need no trip to the rules editor.

import { h } from "../lib/dom.js";
import { joined, tr } from "../lib/text.js";
import { field, segmented, select } from "../ui/controls.js";
import { switchList } from "./switches.js";

/** @import { Switch } from "../lib/protocol.js" */
/** @typedef {Record<string, any>} Settings */

const DEALS = [
  { hand: 5, hand_for_two: 7 },
  { hand: 5, hand_for_two: 5 },
  { hand: 7, hand_for_two: 7 },
];
const ROUNDS = [1, 3, 5, 10];
const POINT_TARGETS = [50, 100, 200, 500];
/** @type {Record<string, number[]>} */
const TARGETS = { wins: [1, 2, 3, 5], places: [] };

/**
 * @param {Settings} settings Spelled out.
 * @param {(changes: Settings) => unknown} onChange
 * @param {Settings} [usual] The game's own settings, which stay on offer after a change.
 * @param {Switch[]} [switches]
 */
export function commonChoices(settings, onChange, usual = settings, switches = []) {
  // Where reaching the target puts a player out, there must still be one.
  const target = settings.eliminate ? settings.target : 0;
  const targets = TARGETS[settings.scoring] ?? POINT_TARGETS;
  const lengths = [
    ...ROUNDS.map((rounds) => ({ rounds, target })),
    ...targets.map((target) => ({ rounds: 0, target })),
    { rounds: usual.rounds, target: usual.target },
  ];
  const deals = [...DEALS, { hand: usual.hand, hand_for_two: usual.hand_for_two }];

  /** @type {(options: Settings[], describe: (settings: Settings) => string) => HTMLElement} */
  const choice = (options, describe) => {
    const byLabel = new Map(
      options.map((changes) => [describe({ ...settings, ...changes }), changes]),
    );
    const labels = [...new Set([...byLabel.keys(), describe(settings)])];
    return select(
      labels.map((label) => [label, label]),
      describe(settings),
      (label) => onChange(byLabel.get(label) ?? {}),
    );
  };

  return [
    settings.faces === "standard" && segmented(
      tr("page.home.match_by_rank"),
      [
        ["suit", tr("page.common.suit")],
        ["colour", tr("page.home.colour")],
      ],
      settings.match_by,
      (match_by) => onChange({ match_by }),
    ),
    h(
      "div",
      { class: "row even" },
      field(tr("page.home.cards_dealt"), choice(deals, dealOf)),
      field(tr("page.home.length_of_game"), choice(lengths, lengthOf)),
    ),
    ...switchList(switches, settings, usual, onChange),
  ];
}

/** @param {Settings} settings */
export function lengthOf(settings) {
  const { rounds, target } = settings;
  return joined(
    [rounds && tr("page.home.count_rounds", { count: rounds }), target && targetOf(settings)],
    " · ",
  );
}

/** @param {Settings} settings */
function targetOf({ target, eliminate, scoring }) {
  if (scoring === "wins") return tr("page.home.to_count_wins", { count: target });
  if (eliminate) return tr("page.home.out_at_count_points", { count: target });
  return tr("page.home.to_count_points", { count: target });
}

/** @param {Settings} settings */
function dealOf({ hand, hand_for_two }) {
  return hand === hand_for_two
    ? tr("page.common.count_cards", { count: hand })
    : tr("page.home.hand_hand_for_two", { hand, hand_for_two });
}
