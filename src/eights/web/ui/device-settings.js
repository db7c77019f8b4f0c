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
    tr("Settings"),
    field(
      tr("Language"),
      select([["", tr("As the browser")], ...languages], now.language, (language) =>
        prefer({ language }),
      ),
    ),
    toggle(
      tr("Sound"),
      now.sound,
      (sound) => prefer({ sound }),
      tr("A chime when it is your turn"),
    ),
    canNotify() && notificationSwitch(),
    toggle(
      tr("Make the call for me"),
      now.callAssist,
      (callAssist) => prefer({ callAssist }),
      tr("In games with a call, such as “last turn”"),
    ),
    toggle(
      tr("Explain special cards"),
      now.tips,
      (tips) => prefer({ tips }),
      tr("Once each, when it first matters"),
    ),
    toggle(
      tr("Four-colour deck"),
      now.fourColours,
      (fourColours) => prefer({ fourColours }),
      tr("Green clubs and blue diamonds"),
    ),
    toggle(tr("Less motion"), now.lessMotion, (lessMotion) => prefer({ lessMotion })),
    segmented(
      tr("Sort my hand by"),
      [
        ["suit", tr("Suit")],
        ["rank", tr("Rank")],
      ],
      now.sortBy,
      (sortBy) => prefer({ sortBy }),
    ),
    segmented(
      tr("Theme"),
      [
        ["system", tr("Automatic")],
        ["light", tr("Light")],
        ["dark", tr("Dark")],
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
    tr("Notify me of my turn"),
    preferences().notify && Notification.permission === "granted",
    change,
    tr("While this page is in the background"),
  );
  return element;
}
