// The server's tables, and who is at them now.

import { h } from "../lib/dom.js";
import { ago } from "../lib/time.js";
import { joined, listed, tr } from "../lib/text.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { asOwner } from "./access.js";
import { PagedList } from "./paged-list.js";

/**
 * @typedef {{ table: string, name: string, stage: string, updated: number, players: string[],
 *   present: string[], closed?: boolean }} Table
 */

export class TableList extends PagedList {
  constructor() {
    super("table", (table) => this.#row(table));
  }

  /** @param {Table} table */
  #row(table) {
    const { name, stage, closed, updated, players, present } = table;
    const progress = tr(`page.owner.stage.${closed ? "closed" : stage}`);
    const words = h(
      "span",
      {},
      h("b", {}, joined([name, progress], " · ")),
      h("small", {}, joined([listed(players), ago(updated)], " · ")),
      present.length > 0 && h("em", {}, tr("page.owner.here_now", { names: present })),
    );
    return button([words, icon("next")], () => this.#open(table), { kind: "quiet" });
  }

  /** @param {Table} table */
  #open({ table, name, stage, closed, players }) {
    const title = joined([name || tr("page.owner.stage.damaged"), listed(players)], " · ");
    const isSound = stage !== "damaged";
    openDialog(
      title,
      isSound && h("a", { class: "button", href: `#/t/${table}` }, tr("page.owner.watch")),
      isSound &&
        !closed &&
        this.asking(tr("page.owner.close_table"), title, tr("page.owner.close_table_means"), () =>
          asOwner("POST", `tables/${table}/close`),
        ),
      this.asking(tr("page.common.delete"), title, tr("page.owner.delete_table_means"), () =>
        asOwner("DELETE", `tables/${table}`),
      ),
    );
  }
}
