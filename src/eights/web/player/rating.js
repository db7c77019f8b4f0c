// A rating in figures. A question mark says that it is provisional.

import { locale } from "../lib/text.js";

/**
 * @typedef {object} RatingChange
 * @property {number | null} rating After the game.
 * @property {number | null} change
 * @property {boolean | null} provisional
 */

/** @param {{ rating: number | null, provisional: boolean | null }} rated */
export const ratingText = ({ rating, provisional }) =>
  `${Math.round(rating ?? 0)}${provisional ? "?" : ""}`;

/** @param {RatingChange} rated */
export function ratingChange(rated) {
  const signed = new Intl.NumberFormat(locale(), { signDisplay: "exceptZero" });
  const [after, change] = [rated.rating ?? 0, rated.change ?? 0];
  // Rounded so that it adds up with the figure that was shown before.
  return `${ratingText(rated)} (${signed.format(Math.round(after) - Math.round(after - change))})`;
}
