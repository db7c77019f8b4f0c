// What needs attention above the table: a lost connection, and latecomers who want a seat.

import { h } from "../lib/dom.js";
import { redraw } from "../lib/live.js";
import { counted, isolated } from "../lib/text.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { nameField, ownName } from "../ui/own-name.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Session } from "./session.js" */

export class Banners {
  element = h("div", { class: "banners", "aria-live": "polite" });

  /** @param {Session} session */
  show(session) {
    if (session.trouble) {
      const text = `${session.trouble} Trying again…`;
      redraw(this.element, text, () => banner("offline", text));
      return;
    }
    const { requests, you, seats, stage } = session.state.table;
    const names = seats.map(({ name, bot }) => [name, bot]);
    redraw(this.element, [requests, you, names, stage], () => [
      session.isHost && requests.length > 0 && consent(session),
      !session.ownSeats.length && watching(session),
    ]);
  }
}

/**
 * The host answers one request at a time.
 * @param {Session} session
 */
function consent(session) {
  const { requests, seats } = session.state.table;
  const [{ member, name, seat }] = requests;
  return banner(
    "request",
    `${isolated(name)} asks for ${isolated(seats[seat].name)}'s seat.`,
    button("Decline", () => session.act("admit", { member, allow: false })),
    button("Allow", () => session.act("admit", { member, allow: true }), { kind: "primary" }),
  );
}

/** @param {Session} session */
function watching(session) {
  const { you, seats, stage } = session.state.table;
  if (you)
    return banner(
      "waiting",
      "Waiting for the host to let you in.",
      button("Cancel", () => session.leave()),
    );
  if (stage === "lobby") return null;
  const hasBots = seats.some(({ bot }) => bot);
  return banner(
    "watching",
    "You are watching.",
    hasBots && button("Take a bot's seat", () => askForSeat(session), { kind: "primary" }),
  );
}

/** @param {Session} session */
export function askForSeat(session) {
  const { table, counts, scores, active } = session.state;
  const choices = table.seats.map(({ name, bot }, seat) => {
    const standing = !active
      ? ""
      : active.includes(seat)
        ? `: ${counted(counts[seat], "card")}, ${counted(scores[seat], "point")}`
        : ": out";
    const ask = async () => {
      await session.join({ name: ownName(seat), replace: seat });
      dialog.close();
    };
    return bot && button(`${isolated(name)}${standing}`, ask, { icon: "bot" });
  });
  const dialog = openDialog(
    "Take a bot's seat",
    nameField(),
    h("p", { class: "muted" }, "Choose a seat. The host is asked first."),
    choices,
  );
}

/**
 * @param {string} kind
 * @param {string} text
 * @param {Child[]} buttons
 */
function banner(kind, text, ...buttons) {
  return h("div", { class: `banner ${kind}` }, h("p", {}, text), ...buttons);
}
