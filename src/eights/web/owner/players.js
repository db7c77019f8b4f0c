// The server's players, and what the owner can do for or about one.

import { h } from "../lib/dom.js";
import { isolated, joined, tr } from "../lib/text.js";
import { ago } from "../lib/time.js";
import { button, field, form } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { reportError } from "../ui/notices.js";
import { nameInput } from "../ui/own-name.js";
import { asOwner } from "./access.js";
import { openLink } from "./links.js";
import { PagedList } from "./paged-list.js";

/**
 * @typedef {{ player: string, name: string, listed: boolean, banned: boolean, created: number,
 *   games: number }} Player
 */

export class PlayerList extends PagedList {
  constructor() {
    super("player", (player) => this.#row(player));
    const label = tr("page.owner.search");
    const search = h("input", { type: "search", "aria-label": label, placeholder: label });
    search.addEventListener("input", () => {
      this.query = { search: search.value };
      this.refresh().catch(reportError);
    });
    this.element.prepend(search);
  }

  /** @param {Player} player */
  #row(player) {
    const { name, banned, created, games } = player;
    const facts = [
      banned && tr("page.owner.banned"),
      tr("page.owner.games", { count: games }),
      tr("page.owner.joined", { when: ago(created) }),
    ];
    const words = h("span", {}, h("b", {}, isolated(name)), h("small", {}, joined(facts, " · ")));
    return button([words, icon("next")], () => this.#open(player), { kind: "quiet" });
  }

  /** @param {Player} player */
  #open({ player, name, listed, banned }) {
    const [path, title] = [`players/${player}`, isolated(name)];
    const change = async (/** @type {object} */ body) => {
      await asOwner("PATCH", path, { body });
      dialog.close();
      await this.refresh();
    };
    const input = nameInput(name, "");
    const personalLink = tr("page.owner.personal_link");
    const makeLink = async () => {
      const link = await asOwner("POST", `${path}/key`);
      openLink(personalLink, tr("page.owner.send_personal_link", { name }), link);
    };
    const dialog = openDialog(
      title,
      form(
        "field-with-button",
        field(tr("page.common.name"), input),
        button(tr("page.common.save"), () => change({ name: input.value }), { type: "submit" }),
      ),
      !banned && this.asking(personalLink, title, tr("page.owner.personal_link_means"), makeLink),
      listed && button(tr("page.owner.unlist"), () => change({ listed: false })),
      banned
        ? button(tr("page.owner.unban"), () => change({ banned: false }))
        : this.asking(tr("page.owner.ban"), title, tr("page.owner.ban_means"), () =>
            change({ banned: true }),
          ),
      this.asking(tr("page.common.delete"), title, tr("page.owner.delete_player_means"), () =>
        asOwner("DELETE", path),
      ),
    );
  }
}
