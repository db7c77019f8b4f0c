// The screen at `#/profile`: a player's statistics and games, and what to do with the profile.

import { fill, h, loadStyles } from "../lib/dom.js";
import { send } from "../lib/http.js";
import { download, linkTo } from "../lib/share.js";
import { tr } from "../lib/text.js";
import { qrCode } from "../room/invite.js";
import { loadCatalogue } from "../setup/games.js";
import { button, field, form, toggle } from "../ui/controls.js";
import { confirmed, openDialog } from "../ui/dialog.js";
import { linkBox } from "../ui/link-box.js";
import { reportError, toast } from "../ui/notices.js";
import { nameField } from "../ui/own-name.js";
import { page, panel } from "../ui/page.js";
import { asPlayer, playerKey, signOut, syncProfile } from "./account.js";
import { historyPanel } from "./history.js";
import { useKey } from "./sign-in.js";
import { statisticsPanels } from "./statistics.js";

/** @param {HTMLElement} root */
export async function mount(root) {
  const [catalogue] = await Promise.all([
    loadCatalogue(),
    loadStyles(new URL("player.css", import.meta.url)),
  ]);
  const leaderboard =
    catalogue.leaderboard && h("a", { class: "button", href: "#/leaderboard" }, tr("Leaderboard"));

  async function draw() {
    const profile = await syncProfile();
    const content = profile
      ? [
          statisticsPanels(profile, catalogue),
          profile.games > 0 && (await historyPanel()),
          panel(
            tr("Your name and devices"),
            ownNameField(),
            catalogue.leaderboard && listedSwitch(profile.listed),
            leaderboard,
            button(tr("Use on another device"), openRecovery, { icon: "phone" }),
          ),
          panel(
            tr("Your data"),
            button(tr("Download my data"), exportData, { icon: "download" }),
            button(tr("Delete my profile"), () => deleteProfile().then(draw), { kind: "danger" }),
          ),
        ]
      : [
          panel(
            tr("No games yet"),
            h(
              "p",
              {},
              tr(
                "Your first game starts a profile on this device. There is nothing to sign up for.",
              ),
            ),
            leaderboard,
          ),
        ];
    fill(root, page({ title: tr("Your profile") }, ...content, recoveryPanel(draw)));
  }
  await draw();
}

function ownNameField() {
  const element = nameField();
  element.addEventListener("change", () => syncProfile().catch(reportError));
  return element;
}

/** @param {boolean} listed */
function listedSwitch(listed) {
  const change = (/** @type {boolean} */ wanted) =>
    asPlayer("PATCH", "api/me", { listed: wanted }).catch((error) => {
      reportError(error);
      /** @type {HTMLInputElement} */ (element.control).checked = !wanted;
    });
  const element = toggle(
    tr("Show me on the leaderboard"),
    listed,
    change,
    tr("Anyone can then see your name and rating"),
  );
  return element;
}

async function openRecovery() {
  await syncProfile();
  const { link, qr } = await asPlayer(
    "GET",
    `api/me/link?${new URLSearchParams({ base: linkTo("") })}`,
  );
  openDialog(
    tr("Use on another device"),
    h(
      "p",
      {},
      tr(
        "Open this link there, or type the code. Whoever has either can play as you, so keep them to yourself.",
      ),
    ),
    qrCode(qr),
    linkBox(tr("Private link to your profile"), link),
    h(
      "p",
      {},
      h("small", {}, tr("Recovery code")),
      h("code", { class: "recovery-code" }, playerKey()?.replace(/(.{4})(?!$)/g, "$1 ")),
    ),
  );
}

/** @param {() => Promise<void>} onChange */
function recoveryPanel(onChange) {
  const input = h("input", { autocomplete: "off", autocapitalize: "none", spellcheck: "false" });
  const restore = () => useKey(input.value).then(onChange);
  return panel(
    tr("Have a profile on another device?"),
    form(
      "stack",
      field(tr("Recovery code"), input),
      button(tr("Use that profile"), restore, { type: "submit" }),
    ),
  );
}

async function exportData() {
  // A long history takes longer than the usual time limit.
  const { signal } = new AbortController();
  const answer = await send("GET", "api/me/export", { token: playerKey(), signal });
  download("eights-profile.json", await answer.text(), "application/json");
}

async function deleteProfile() {
  const consequence = tr(
    "Your history and ratings are deleted from the server for good. House rules stay on this device.",
  );
  if (!(await confirmed(tr("Delete your profile?"), consequence, tr("Delete")))) return;
  await asPlayer("DELETE", "api/me");
  signOut();
  toast(tr("Your profile is deleted."));
}
