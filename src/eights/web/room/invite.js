// Links that bring another device to the table: the public one, and a seat's private one.

import { fill, h } from "../lib/dom.js";
import { messageOf } from "../lib/http.js";
import { linkTo } from "../lib/share.js";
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
          h("small", {}, tr("Scan, send the link, or read out the code")),
          h(
            "b",
            { class: "table-code" },
            h("span", {}, code.slice(0, 3)),
            h("span", {}, code.slice(3)),
          ),
        ),
        linkBox(tr("Link to this table"), link.link),
        link.local_only && localOnly(),
      ),
    (error) =>
      fill(
        element,
        h("p", { role: "alert" }, messageOf(error)),
        linkBox(tr("Link to this table"), location.href),
      ),
  );
  return element;
}

/** @param {Session} session */
export async function openTransfer(session) {
  const { link, qr, local_only } = await session.request("POST", `transfer?${base()}`);
  openDialog(
    tr("Move to another device"),
    h(
      "div",
      { class: "invitation" },
      qrCode(qr),
      h(
        "p",
        {},
        tr(
          "Open this on your other device. It works once, and whoever opens it gets your seat, so keep it to yourself.",
        ),
      ),
      linkBox(tr("Private link to your seat"), link),
      local_only && localOnly(),
    ),
  );
}

const base = () => new URLSearchParams({ base: linkTo("") });

/** @param {string} src */
export const qrCode = (src) => h("img", { class: "qr", src, alt: tr("QR code of the link") });

function localOnly() {
  const sentence = tr(
    "This link works on this computer only. To let phones on your Wi-Fi in, start the server with {command}.",
  );
  return h(
    "small",
    {},
    withElements(sentence, { command: h("code", {}, "eights serve --host 0.0.0.0") }),
  );
}
