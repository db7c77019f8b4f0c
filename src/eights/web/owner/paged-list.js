// A list that the server gives a page at a time, and that is kept current.

import { arrange, h } from "../lib/dom.js";
import { redraw } from "../lib/live.js";
import { tr } from "../lib/text.js";
import { button } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { asOwner } from "./access.js";

/** @import { Child } from "../lib/dom.js" */

export class PagedList {
  #list = h("ul", { class: "owner-list plain-list" });
  #more = button(tr("page.common.more"), () => {
    this.#pages++;
    return this.refresh();
  });
  #empty = h("p", { class: "muted" }, tr("page.owner.none"));
  element = h("div", { class: "stack" }, this.#list, this.#empty, this.#more);
  /** @type {Record<string, string>} */
  query = {};
  /** @type {Map<string, HTMLElement>} Rows stay in place, so that they keep the focus. */
  #rows = new Map();
  #pages = 1;
  #refreshes = 0;
  #kind;
  #row;

  /**
   * @param {"table" | "player"} kind
   * @param {(item: any) => Child} row
   */
  constructor(kind, row) {
    this.#kind = kind;
    this.#row = row;
  }

  async refresh() {
    const turn = ++this.#refreshes;
    const path = `${this.#kind}s`;
    const items = [];
    let before = null;
    for (let page = 0; page < this.#pages && (before || !page); page++) {
      const answer = await asOwner("GET", path, {
        query: { ...this.query, ...(before && { before }) },
      });
      items.push(...answer[path]);
      before = answer.next;
    }
    if (turn !== this.#refreshes) return;
    const rows = new Map();
    for (const item of items) {
      const row = this.#rows.get(item[this.#kind]) ?? h("li");
      redraw(row, [item, new Date().getMinutes()], () => this.#row(item));
      rows.set(item[this.#kind], row);
    }
    this.#rows = rows;
    arrange(this.#list, [...rows.values()]);
    this.#empty.hidden = items.length > 0;
    this.#more.hidden = !before;
  }

  /**
   * A button that asks first, and then brings the list up to date.
   * @param {string} verb
   * @param {string} subject
   * @param {string} consequence
   * @param {() => Promise<unknown>} action
   */
  asking(verb, subject, consequence, action) {
    const ask = async () => {
      for (const dialog of document.querySelectorAll("dialog")) dialog.close();
      if (!(await confirmed(subject, consequence, verb))) return;
      await action();
      await this.refresh();
    };
    return button(verb, ask);
  }
}
