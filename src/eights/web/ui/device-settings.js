// The preferences of this device, as a dialog.

import { prefer, preferences } from "../lib/preferences.js";
import { segmented, toggle } from "./controls.js";
import { openDialog } from "./dialog.js";

export function openDeviceSettings() {
  const now = preferences();
  openDialog(
    "Settings",
    toggle("Sound", now.sound, (sound) => prefer({ sound }), "A chime when it is your turn"),
    toggle(
      "Call “last turn” for me",
      now.callAssist,
      (callAssist) => prefer({ callAssist }),
      "In games that have the call",
    ),
    toggle(
      "Four-colour deck",
      now.fourColours,
      (fourColours) => prefer({ fourColours }),
      "Green clubs and blue diamonds",
    ),
    toggle("Less motion", now.lessMotion, (lessMotion) => prefer({ lessMotion })),
    segmented(
      "Sort my hand by",
      [
        ["suit", "Suit"],
        ["rank", "Rank"],
      ],
      now.sortBy,
      (sortBy) => prefer({ sortBy }),
    ),
    segmented(
      "Theme",
      [
        ["system", "Automatic"],
        ["light", "Light"],
        ["dark", "Dark"],
      ],
      now.theme,
      (theme) => prefer({ theme }),
    ),
  );
}
