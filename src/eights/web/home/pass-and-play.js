// Several people on one device.

import { h } from "../lib/dom.js";
import { makeTable } from "../room/create.js";
import { changeSetup, lastSetup } from "../setup/last-setup.js";
import { button, field, form, select } from "../ui/controls.js";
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
  const showFields = () =>
    fields.forEach((row, index) => (row.hidden = index >= Number(people.value) - 1));
  /** @type {(from: number, value: number) => HTMLSelectElement} */
  const count = (from, value) =>
    select(
      others.map((index) => [`${from + index}`, `${from + index}`]),
      `${value}`,
      showFields,
    );
  const people = count(2, guests.length + 1);
  const bots = count(0, 0);
  showFields();

  const deal = () => {
    const names = inputs.slice(0, Number(people.value) - 1).map((input) => input.value.trim());
    changeSetup({ guests: names });
    return makeTable(rules, {
      guests: names.map((name, index) => name || defaultName(index + 1)),
      bots: Array(Number(bots.value)).fill(level),
      start: true,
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
