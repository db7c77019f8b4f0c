// Everything at a table that is not a move.

import { h } from "../lib/dom.js";
import { joined, tr } from "../lib/text.js";
import { keyHelp } from "../table/move/keys.js";
import { button } from "../ui/controls.js";
import { openDeviceSettings } from "../ui/device-settings.js";
import { confirmed, openDialog } from "../ui/dialog.js";
import { howToPlay } from "../ui/how-to-play.js";
import { invitation, openTransfer } from "./invite.js";
import { openLog } from "./game/log.js";
import { SeatList } from "./lobby/seat-list.js";
import { TableSettings } from "./lobby/table-settings.js";

/** @import { IconName } from "../ui/icons.js" */
/** @import { Session } from "./session.js" */

/** @param {Session} session */
export function openMenu(session) {
  const { rules, table } = session.state;
  const isDealt = table.stage !== "lobby";
  const isSeated = session.ownSeats.length > 0;

  /** @type {(label: string, icon: IconName, action: () => unknown) => HTMLElement} */
  const item = (label, icon, action) => {
    const choose = () => {
      menu.close();
      return action();
    };
    return button(label, choose, { kind: "quiet", icon });
  };

  const menu = openDialog(
    tr("Menu"),
    h(
      "div",
      { class: "menu" },
      item(tr("How to play"), "book", () => openDialog(rules.name, howToPlay(rules.how_to_play))),
      isDealt && [
        item(tr("Log"), "log", () => openLog(session)),
        item(tr("Players"), "people", () =>
          openLive(session, tr("Players"), new SeatList(session)),
        ),
        item(tr("Invite"), "share", () => openDialog(tr("Invite"), invitation(session))),
        item(tr("Bot speed, timer and hints"), "bot", () =>
          openLive(session, tr("The table"), new TableSettings(session)),
        ),
      ],
      item(tr("Settings"), "sliders", openDeviceSettings),
      item(tr("Keyboard"), "keyboard", openKeyHelp),
      isSeated && [
        item(tr("Move to another device"), "phone", () => openTransfer(session)),
        item(tr("Leave the table"), "leave", () => leave(session)),
      ],
    ),
  );
}

/**
 * @param {Session} session
 * @param {string} title
 * @param {{ element: HTMLElement, show(): void }} part
 */
function openLive(session, title, part) {
  session.keepCurrent(openDialog(title, part.element), () => part.show());
}

function openKeyHelp() {
  const rows = keyHelp().map(([keys, effect]) => [
    h("dt", {}, effect),
    h("dd", {}, h("kbd", {}, keys)),
  ]);
  openDialog(tr("Keyboard"), h("dl", { class: "facts" }, rows));
}

/** @param {Session} session */
async function leave(session) {
  const consequence =
    session.state.table.stage === "playing"
      ? tr("A bot takes over your cards for good. To come back later, just close the page instead.")
      : tr("You give up your seat.");
  const warning = joined([consequence, session.isRatedGame && tr("It counts as a loss.")], " ");
  if (!(await confirmed(tr("Leave the table?"), warning, tr("Leave")))) return;
  await session.leave();
  location.hash = "#/";
}
