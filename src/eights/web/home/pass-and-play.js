// Several people on one device.

import { fill, h } from "../lib/dom.js";
import { startGame } from "../room/create.js";
import { changeSetup, lastSetup } from "../setup/last-setup.js";
import { button, field, form } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { defaultName, nameField, nameInput } from "../ui/own-name.js";

/** @import { RulesFile } from "../lib/house-rules.js" */
/** @import { Rules } from "../lib/protocol.js" */

/**
 * @param {RulesFile} rules
 * @param {Rules} explained
 */
export function openPassAndPlay(rules, { settings }) {
  const { guests, level } = lastSetup();
  const others = Array.from({ length: settings.max_players - 1 }, (_, index) => index);
  const inputs = others.map((index) => nameInput(guests[index] ?? "", "Optional"));
  const fields = inputs.map((input, index) => field(defaultName(index + 1), input));
  const people = h("select");
  const bots = h("select");
  const fitSeats = () => {
    fields.forEach((row, index) => (row.hidden = index >= Number(people.value) - 1));
    offerCounts(bots, 0, settings.max_players - Number(people.value), Number(bots.value));
  };
  offerCounts(people, 2, settings.max_players, guests.length + 1);
  people.addEventListener("change", fitSeats);
  fitSeats();

  const deal = () => {
    const names = inputs.slice(0, Number(people.value) - 1).map((input) => input.value.trim());
    changeSetup({ guests: names });
    return startGame(rules, {
      guests: names.map((name, index) => name || defaultName(index + 1)),
      bots: Array(Number(bots.value)).fill(level),
    });
  };
  openDialog(
    "Pass and play",
    h("p", { class: "muted" }, "Everyone uses this device. Hands are hidden between turns."),
    form(
      "stack",
      h("div", { class: "row even" }, field("People", people), field("Bots", bots)),
      nameField(),
      fields,
      button("Deal", deal, { kind: "primary large", type: "submit" }),
    ),
  );
}

/**
 * @param {HTMLSelectElement} select
 * @param {number} least
 * @param {number} most
 * @param {number} wanted
 */
function offerCounts(select, least, most, wanted) {
  const counts = Array.from({ length: most - least + 1 }, (_, index) => least + index);
  fill(
    select,
    counts.map((count) => h("option", { selected: count === Math.min(wanted, most) }, count)),
  );
}
