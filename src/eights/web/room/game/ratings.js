// What a rated game did to each player's rating, under its results.

import { h } from "../../lib/dom.js";
import { ratingChange } from "../../player/rating.js";
import { playerName } from "../../ui/avatar.js";

/** @import { RatingChange } from "../../player/rating.js" */
/** @import { Session } from "../session.js" */

/**
 * Nothing, if the ratings cannot be fetched. The history has them too.
 * @param {Session} session
 */
export async function ratingChanges(session) {
  const route = `ratings?game=${session.state.table.game}`;
  /** @type {{ seats: (RatingChange & { name: string })[] }} */
  const { seats } = await session.request("GET", route).catch(() => ({ seats: [] }));
  return seats
    .filter(({ rating }) => rating !== null)
    .map((seat) => h("li", {}, playerName(seat.name), h("b", {}, ratingChange(seat))));
}
