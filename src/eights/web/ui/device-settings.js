// The preferences of this device, as a dialog.

import { language } from "../lib/language.js";
import { prefer, preferences } from "../lib/preferences.js";
import { tr } from "../lib/text.js";
import { field, segmented, select, toggle } from "./controls.js";
import { openDialog } from "./dialog.js";
import { reportError } from "./notices.js";
import { canNotify, setTurnNotifications } from "./turn-notification.js";

export function openDeviceSettings() {
  const now = preferences();
  const languages = language.languages.map(
    ({ code, name }) => /** @type {[string, string]} */ ([code, name]),
  );
  openDialog(
    tr("page.common.settings"),
    field(
      tr("page.common.language"),
      select([["", tr("page.common.as_the_browser")], ...languages], now.language, (language) =>
        prefer({ language }),
      ),
    ),
    toggle(
      tr("page.common.sound"),
      now.sound,
      (sound) => prefer({ sound }),
      tr("page.common.chime_when_your_turn"),
    ),
    canNotify() && notificationSwitch(),
    toggle(
      tr("page.common.make_call_for_me"),
      now.callAssist,
      (callAssist) => prefer({ callAssist }),
      tr("page.common.in_games_with_call"),
    ),
    toggle(
      tr("page.common.explain_special_cards"),
      now.tips,
      (tips) => prefer({ tips }),
      tr("page.common.once_each_when_first"),
    ),
    toggle(
      tr("page.common.four_colour_deck"),
      now.fourColours,
      (fourColours) => prefer({ fourColours }),
      tr("page.common.green_clubs_blue_diamonds"),
    ),
    toggle(tr("page.common.less_motion"), now.lessMotion, (lessMotion) => prefer({ lessMotion })),
    segmented(
      tr("page.common.sort_my_hand_by"),
      [
        ["suit", tr("page.common.suit")],
        ["rank", tr("page.common.rank")],
      ],
      now.sortBy,
      (sortBy) => prefer({ sortBy }),
    ),
    segmented(
      tr("page.common.theme"),
      [
        ["system", tr("page.common.automatic")],
        ["light", tr("page.common.light")],
        ["dark", tr("page.common.dark")],
      ],
      now.theme,
      (theme) => prefer({ theme }),
    ),
  );
}

function notificationSwitch() {
  const change = (/** @type {boolean} */ wanted) =>
    setTurnNotifications(wanted).catch((error) => {
      reportError(error);
      /** @type {HTMLInputElement} */ (element.control).checked = false;
    });
  const element = toggle(
    tr("page.common.notify_me_my_turn"),
    preferences().notify && Notification.permission === "granted",
    change,
    tr("page.common.while_page_in_background"),
  );
  return element;
}
