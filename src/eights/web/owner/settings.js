// The server's name, its own game, and who may come.

import { h } from "../lib/dom.js";
import { tr } from "../lib/text.js";
import { offeredGames } from "../setup/games.js";
import { button, field, form, select, toggle } from "../ui/controls.js";
import { reportError, toast } from "../ui/notices.js";
import { panel } from "../ui/page.js";
import { asOwner } from "./access.js";

/** @import { Catalogue } from "../lib/protocol.js" */
/** @import { Server } from "./owner.js" */

/**
 * @param {Server} server
 * @param {Catalogue} catalogue
 * @param {() => Promise<unknown>} onChange
 */
export function settingsPanel(server, catalogue, onChange) {
  /** @param {object} body */
  async function change(body) {
    await asOwner("PATCH", "server", { body });
    toast(tr("page.owner.saved"));
    await onChange();
  }
  const name = h("input", { value: server.name, maxlength: 40, placeholder: "Eights" });
  return panel(
    tr("page.common.settings"),
    form(
      "field-with-button",
      field(tr("page.owner.server_name"), name),
      button(tr("page.common.save"), () => change({ name: name.value }), { type: "submit" }),
    ),
    gameField(catalogue, change),
    h("a", { class: "button", href: "#/rules" }, tr("page.home.invent_house_rules")),
    membersSwitch(server, change),
  );
}

/**
 * @param {Catalogue} catalogue
 * @param {(body: object) => Promise<unknown>} change
 */
function gameField(catalogue, change) {
  const games = offeredGames(catalogue);
  let chosen = games.find(({ preset }) => preset?.own_rules)?.id ?? "";
  const picker = select(
    [["", tr("page.owner.no_game")], ...games.map(({ id, name }) => pair(id, name))],
    chosen,
    (id) =>
      change({ rules: games.find((game) => game.id === id)?.rules ?? null }).then(
        () => (chosen = id),
        (error) => {
          reportError(error);
          picker.value = chosen;
        },
      ),
  );
  return field(tr("page.owner.own_game"), picker, tr("page.owner.own_game_means"));
}

/** @type {(value: string, label: string) => [string, string]} */
const pair = (value, label) => [value, label];

/**
 * @param {Server} server
 * @param {(body: object) => Promise<unknown>} change
 */
function membersSwitch(server, change) {
  const element = toggle(
    tr("page.owner.members_only"),
    server.members_only,
    (wanted) =>
      change({ members_only: wanted }).catch((error) => {
        reportError(error);
        /** @type {HTMLInputElement} */ (element.control).checked = !wanted;
      }),
    tr("page.owner.members_only_means"),
  );
  return element;
}
