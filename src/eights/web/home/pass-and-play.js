// Several people on one device.

import { fill, h } from "../lib/dom.js";
import { tr } from "../lib/text.js";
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
export function openPassAndPlay(rules, { most_players }) {
  const { guests, level } = lastSetup();
  const others = Array.from({ length: most_players - 1 }, (_, index) => index);
  const inputs = others.map((index) => nameInput(guests[index] ?? "", tr("page.common.optional")));
  const fields = inputs.map((input, index) => field(defaultName(index + 1), input));
  const people = h("select");
  const bots = h("select");
  const fitSeats = () => {
    fields.forEach((row, index) => (row.hidden = index >= Number(people.value) - 1));
    offerCounts(bots, 0, most_players - Number(people.value), Number(bots.value));
  };
  offerCounts(people, 2, most_players, guests.length + 1);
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
    tr("page.home.pass_and_play"),
    h("p", { class: "muted" }, tr("page.home.everyone_uses_device")),
    form(
      "stack",
      h(
        "div",
        { class: "row even" },
        field(tr("page.home.people"), people),
        field(tr("page.home.bots"), bots),
      ),
      nameField(),
      fields,
      button(tr("page.home.deal"), deal, { kind: "primary large", type: "submit" }),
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
