// A notification of the player's turn while the page is in the background, if they asked for one.
// Phones show notifications only through a service worker.

import { prefer, preferences } from "../lib/preferences.js";
import { tr } from "../lib/text.js";

const TAG = "turn";

/** False on plain HTTP, and on an iPhone until the page is on its home screen. */
export const canNotify = () => "serviceWorker" in navigator && "Notification" in window;

/**
 * Call it straight from a tap.
 * @param {boolean} wanted
 */
export async function setTurnNotifications(wanted) {
  if (wanted && (await Notification.requestPermission()) !== "granted")
    throw new Error(tr("page.common.browser_blocks_notifications"));
  if (wanted) await navigator.serviceWorker.register("service-worker.js");
  prefer({ notify: wanted });
}

/** @param {string} game Its title. */
export async function notifyOfTurn(game) {
  if (!document.hidden) return;
  const options = { body: game, tag: TAG, icon: "icons/192.png", data: location.href };
  await (await worker())?.showNotification(tr("page.common.your_turn"), options);
}

export async function withdrawNotification() {
  for (const shown of (await (await worker())?.getNotifications({ tag: TAG })) ?? []) shown.close();
}

function worker() {
  const isOn = preferences().notify && canNotify() && Notification.permission === "granted";
  return isOn ? navigator.serviceWorker.ready : null;
}
