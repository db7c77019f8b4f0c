// Everything at a table that is not a move.

import { h } from "../lib/dom.js";
import { tr } from "../lib/text.js";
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
    tr("page.common.menu"),
    h(
      "div",
      { class: "menu" },
      item(tr("page.common.how_to_play"), "book", () =>
        openDialog(rules.name, howToPlay(rules.how_to_play)),
      ),
      isDealt && [
        item(tr("page.common.log"), "log", () => openLog(session)),
        item(tr("page.common.players"), "people", () =>
          openLive(session, tr("page.common.players"), new SeatList(session)),
        ),
        item(tr("page.common.invite"), "share", () =>
          openDialog(tr("page.common.invite"), invitation(session)),
        ),
        item(tr("page.room.bot_speed_timer_hints"), "bot", () =>
          openLive(session, tr("page.common.the_table"), new TableSettings(session)),
        ),
      ],
      item(tr("page.common.settings"), "sliders", openDeviceSettings),
      item(tr("page.room.keyboard"), "keyboard", openKeyHelp),
      isSeated && [
        item(tr("page.room.move_another_device"), "phone", () => openTransfer(session)),
        item(tr("page.room.leave_the_table"), "leave", () => leave(session)),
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
  openDialog(tr("page.room.keyboard"), h("dl", { class: "facts" }, rows));
}

/** @param {Session} session */
async function leave(session) {
  const warning = session.hasGameToLose
    ? tr("page.common.leaving_loses")
    : session.state.table.stage === "playing"
      ? tr("page.room.bot_takes_over")
      : tr("page.common.you_give_up");
  if (
    !(await confirmed(tr("page.room.leave_the_table_sentence"), warning, tr("page.common.leave")))
  )
    return;
  await session.leave();
  location.hash = "#/";
}
