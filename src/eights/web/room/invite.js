// Links that bring another device to the table: the public one, and a seat's private one.

import { fill, h } from "../lib/dom.js";
import { messageOf } from "../lib/http.js";
import { linkTo } from "../lib/share.js";
import { load } from "../lib/storage.js";
import { tr, withElements } from "../lib/text.js";
import { openDialog } from "../ui/dialog.js";
import { linkBox } from "../ui/link-box.js";

/** @import { Session } from "./session.js" */

/**
 * Its link has the address by which other devices reach the server, which may not be this page's.
 * @param {Session} session
 */
export function fetchInvitation(session) {
  return session.request("GET", `invite?${base()}`);
}

/** @param {Session} session */
export function invitation(session) {
  const element = h("div", { class: "invitation" });
  fetchInvitation(session).then(
    ({ code, ...link }) =>
      fill(
        element,
        qrCode(link.qr),
        h(
          "p",
          {},
          h("small", {}, tr("page.room.scan_send_link")),
          h(
            "b",
            { class: "table-code" },
            h("span", {}, code.slice(0, 3)),
            h("span", {}, code.slice(3)),
          ),
        ),
        linkBox(tr("page.room.link_table"), link.link),
        link.local_only && localOnly(),
      ),
    (error) =>
      fill(
        element,
        h("p", { role: "alert" }, messageOf(error)),
        linkBox(tr("page.room.link_table"), location.href),
      ),
  );
  return element;
}

/** @param {Session} session */
export async function openTransfer(session) {
  const { link, qr, local_only } = await session.request("POST", `transfer?${base()}`);
  const dialog = openDialog(
    tr("page.room.move_another_device"),
    h(
      "div",
      { class: "invitation" },
      qrCode(qr),
      h("p", {}, tr("page.room.open_on_your_other")),
      linkBox(tr("page.room.private_link_your_seat"), link),
      local_only && localOnly(),
    ),
  );
  session.keepCurrent(dialog, () => session.ownSeats.length || dialog.close());
}

const base = () => new URLSearchParams({ base: linkTo("") });

/** @param {string} src */
export const qrCode = (src) => h("img", { class: "qr", src, alt: tr("page.room.qr_code_link") });

function localOnly() {
  if (load("owner-key", null))
    return h("a", { class: "button", href: "#/owner" }, tr("page.room.share_server_first"));
  const sentence = tr("page.room.link_works_on_computer");
  return h("small", {}, withElements(sentence, { command: h("code", {}, "--host 0.0.0.0") }));
}
