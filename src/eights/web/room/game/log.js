// What has happened at the table, the latest first.

import { arrange, h } from "../../lib/dom.js";
import { tr } from "../../lib/text.js";
import { openDialog } from "../../ui/dialog.js";

/** @import { LogEntry } from "../../lib/protocol.js" */
/** @import { Session } from "../session.js" */

const MOST_SHOWN = 200;

export class Log {
  element = h("ol", { class: "log plain-list" });
  /** @type {Map<LogEntry, HTMLElement>} */
  #lines = new Map();

  /** @param {LogEntry[]} entries */
  show(entries) {
    this.#lines = new Map(
      entries.slice(-MOST_SHOWN).map((entry) => [entry, this.#lines.get(entry) ?? line(entry)]),
    );
    arrange(this.element, [...this.#lines.values()].reverse());
  }
}

/** @param {Session} session */
export function openLog(session) {
  const log = new Log();
  session.keepCurrent(openDialog(tr("page.common.log"), log.element), () =>
    log.show(session.state.log ?? []),
  );
}

/** @param {LogEntry} entry */
function line({ kind, text }) {
  return h("li", { "data-kind": kind }, text);
}
