// A few fixed reactions, in place of chat.

import { h } from "../../lib/dom.js";
import { tr } from "../../lib/text.js";
import { button } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { announce } from "../../ui/notices.js";

/** @import { Session } from "../session.js" */

const SHOWN_MS = 3000;

/** @param {Session} session */
export function openReactions(session) {
  const choices = session.catalogue.reactions.map(({ id, emoji, text }) =>
    button([h("span", { "aria-hidden": true }, emoji), text], () => {
      dialog.close();
      return session.act("react", { reaction: id });
    }),
  );
  const dialog = openDialog(tr("page.game.react"), h("div", { class: "reactions" }, choices));
}

/**
 * @param {Session} session
 * @param {number} seat
 * @param {string} id
 */
export function showReaction(session, seat, id) {
  const reaction = session.catalogue.reactions.find((known) => known.id === id);
  const { name } = session.state.table.seats[seat];
  const speaker = document.querySelector(`.seat[data-seat="${seat}"]`)?.getBoundingClientRect();
  if (!reaction || !speaker) return;
  const bubble = h(
    "p",
    {
      class: "reaction",
      "aria-hidden": true,
      "--x": `${speaker.x + speaker.width / 2}px`,
      "--y": `${speaker.top}px`,
    },
    h("span", {}, reaction.emoji),
    h("bdi", { class: "clipped" }, name),
    h("b", {}, reaction.text),
  );
  document.querySelector(".room")?.append(bubble);
  setTimeout(() => bubble.remove(), SHOWN_MS);
  announce(`${name}: ${reaction.text}`);
}
