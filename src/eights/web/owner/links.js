// Links that the owner passes on.

import { h } from "../lib/dom.js";
import { tr } from "../lib/text.js";
import { qrCode } from "../room/invite.js";
import { openDialog } from "../ui/dialog.js";
import { linkBox } from "../ui/link-box.js";

/** @typedef {{ link: string, qr: string, local_only: boolean }} Link */

/**
 * @param {string} label
 * @param {Link} link
 */
export function linkWithCode(label, { link, qr }) {
  return h("div", { class: "link-with-code" }, qrCode(qr), linkBox(label, link));
}

/**
 * @param {string} title
 * @param {string} advice
 * @param {Link} link
 */
export function openLink(title, advice, link) {
  openDialog(
    title,
    h("p", {}, advice),
    linkWithCode(title, link),
    link.local_only && h("small", {}, tr("page.owner.this_computer_only")),
  );
}
