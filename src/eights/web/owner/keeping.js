// What keeps a server its owner's: backups, and the private link to this page.

import { h } from "../lib/dom.js";
import { request, send } from "../lib/http.js";
import { download } from "../lib/share.js";
import { save } from "../lib/storage.js";
import { tr } from "../lib/text.js";
import { button } from "../ui/controls.js";
import { confirmed, openDialog } from "../ui/dialog.js";
import { reportError } from "../ui/notices.js";
import { panel } from "../ui/page.js";
import { asOwner, ownerKey } from "./access.js";
import { openLink } from "./links.js";

// A large database takes longer than the usual time limit.
const unhurried = () => ({ token: ownerKey(), signal: new AbortController().signal });

export function backupPanel() {
  const picker = h("input", { type: "file", hidden: true });
  picker.addEventListener("change", () => {
    const [file] = picker.files ?? [];
    if (file) restore(file).catch(reportError);
    picker.value = "";
  });
  return panel(
    tr("page.owner.backups"),
    h("p", {}, tr("page.owner.backups_hold")),
    button(tr("page.owner.download_backup"), downloadBackup, { icon: "download" }),
    button(tr("page.owner.restore_backup"), () => picker.click(), { icon: "upload" }),
    picker,
  );
}

async function downloadBackup() {
  const file = await (await send("GET", "api/owner/backup", unhurried())).blob();
  download(`eights-${new Date().toISOString().slice(0, 10)}.db`, file, file.type);
}

/** @param {File} file */
async function restore(file) {
  const verb = tr("page.owner.restore_backup");
  if (!(await confirmed(file.name, tr("page.owner.restore_backup_means"), verb))) return;
  const { before } = await request("POST", "api/owner/restore", { body: file, ...unhurried() });
  const done = openDialog(verb, h("p", {}, tr("page.owner.restored", { path: before ?? "" })));
  done.addEventListener("close", () => location.reload());
}

export function ownLinkPanel() {
  const title = tr("page.owner.own_link");
  async function makeLink() {
    const verb = tr("page.owner.make_link");
    if (!(await confirmed(title, tr("page.owner.own_link_means"), verb))) return;
    const link = await asOwner("POST", "link");
    save("owner-key", link.key);
    openLink(title, tr("page.owner.keep_own_link"), link);
  }
  return panel(title, button(tr("page.owner.make_link"), makeLink, { icon: "phone" }));
}
