// Changes in who is at the table, worked out from one state of it and the next.

import { tr } from "../lib/text.js";
import { announce, toast } from "../ui/notices.js";

/** @import { Table } from "../lib/protocol.js" */

/**
 * @param {Table} before
 * @param {Table} after
 */
export function tellSeatChanges(before, after) {
  if (before.you && !after.you) return; // It would replace the reason for losing the seat.
  const sentences = [...seatChanges(before, after)];
  if (after.you?.host && before.you && !before.you.host)
    sentences.push(tr("page.room.you_now_host"));
  if (!sentences.length) return;
  // The lobby's list already shows it to the eye.
  (after.stage === "lobby" ? announce : toast)(sentences.join(" "));
}

/**
 * @param {Table} before
 * @param {Table} after
 */
function* seatChanges(before, after) {
  /** @type {(table: Table, name: string) => Table["seats"][number] | undefined} */
  const person = (table, name) => table.seats.find((seat) => !seat.bot && seat.name === name);
  const wasRenamed = (/** @type {number} */ seat) =>
    before.seats.length === after.seats.length && !before.seats[seat].bot && !after.seats[seat].bot;

  for (const [seat, { name, bot }] of before.seats.entries()) {
    if (bot || person(after, name) || wasRenamed(seat)) continue;
    yield after.stage !== "playing"
      ? tr("page.room.name_left", { name })
      : tr("page.room.name_left_bot_seat", { name });
  }
  for (const [seat, { name, bot, stand_in }] of after.seats.entries()) {
    if (bot || after.you?.seats.includes(seat)) continue;
    const earlier = person(before, name);
    if (!earlier && !wasRenamed(seat)) yield tr("page.room.name_sat_down", { name });
    if (earlier && earlier.stand_in !== stand_in)
      yield stand_in
        ? tr("page.room.bot_plays_for_name", { name })
        : tr("page.room.name_is_back", { name });
  }
}
