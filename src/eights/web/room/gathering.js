// The moment between being paired and the deal, while everyone's page arrives.

import { h } from "../lib/dom.js";
import { tr } from "../lib/text.js";
import { page, panel } from "../ui/page.js";

/** @import { Session } from "./session.js" */

export class Gathering {
  /** @param {Session} session */
  constructor({ state }) {
    const text = tr("page.room.waiting_for_others");
    this.element = page(
      { title: tr("page.common.find_a_game") },
      panel(
        state.rules.name,
        h("p", { role: "status" }, text),
        h("progress", { "aria-label": text }),
      ),
    );
  }

  show() {}

  focus() {}

  destroy() {
    this.element.remove();
  }
}
