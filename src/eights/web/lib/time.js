// How long ago something was, by the server's time in seconds.

import { locale, tr } from "./text.js";

export const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];

/** @param {number} time */
export const secondsSince = (time) => Date.now() / 1000 - time;

/** @param {number} time */
export function ago(time) {
  const seconds = secondsSince(time);
  const words = new Intl.RelativeTimeFormat(locale());
  if (seconds < MINUTE) return tr("page.home.just_now");
  if (seconds < HOUR) return words.format(-Math.floor(seconds / MINUTE), "minute");
  if (seconds < DAY) return words.format(-Math.floor(seconds / HOUR), "hour");
  return words.format(-Math.floor(seconds / DAY), "day");
}
