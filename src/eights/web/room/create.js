// Making a table, and going to it.

import { makeOnce } from "../lib/http.js";
import { preferences } from "../lib/preferences.js";
import { tr } from "../lib/text.js";
import { withProfile } from "../player/account.js";
import { explain, opponentsFor } from "../setup/games.js";
import { lastSetup } from "../setup/last-setup.js";
import { button, form } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { nameField, ownName } from "../ui/own-name.js";
import { keepToken } from "./tokens.js";

/** @import { RulesFile } from "../lib/house-rules.js" */

// The table waits for everyone, and it is for the others to say when to go on.
const AMONG_FRIENDS = { stand_ins: false, hints: true };

/**
 * Deal at once against the opponents last chosen, or as many as the rules seat.
 * @param {RulesFile} rules
 */
export async function playBots(rules) {
  const { opponents, level } = lastSetup();
  const bots = Array(opponentsFor(await explain(rules), opponents)).fill(level);
  await startGame(rules, { bots });
}

/**
 * Deal at once, to people on this device and bots. The table's screen asks for the deal, after
 * it has sent its salt.
 * @param {RulesFile} rules
 * @param {{ bots: string[], guests?: string[] }} others
 */
export function startGame(rules, others) {
  return create({ rules, ...others }, true);
}

/**
 * Open a lobby for friends. They read the host's name, so ask for it if there is none yet.
 * @param {RulesFile} rules
 */
export async function makeTable(rules) {
  if (preferences().name) return create({ rules, settings: AMONG_FRIENDS });
  const name = nameField(tr("page.room.your_friends_see"));
  const submit = button(
    tr("page.room.continue"),
    () => create({ rules, settings: AMONG_FRIENDS }),
    {
      kind: "primary",
      type: "submit",
    },
  );
  openDialog(tr("page.common.make_a_table"), form("stack", name, submit));
  name.querySelector("input")?.focus();
}

/** The tables made here that are to be dealt without a stop in the lobby. */
export const dealOnArrival = new Set();

/** @param {object} table */
async function create(table, dealAtOnce = false) {
  const seat = await withProfile((player_key) => {
    const body = { name: ownName(0), player_key, ...table };
    return makeOnce("api/tables", { body }, JSON.stringify(table));
  });
  keepToken(seat);
  if (dealAtOnce) dealOnArrival.add(seat.table);
  location.hash = `#/t/${seat.table}`;
}
