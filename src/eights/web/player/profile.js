// The screen at `#/profile`: a player's statistics and games, and what to do with the profile.

import { fill, h, loadStyles } from "../lib/dom.js";
import { send } from "../lib/http.js";
import { prefer } from "../lib/preferences.js";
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
import { asPlayer, forgetProfile, playerKey, syncProfile } from "./account.js";
import { accuracyPanel } from "./accuracy.js";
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
    catalogue.leaderboard &&
    h("a", { class: "button", href: "#/leaderboard" }, tr("page.player.leaderboard"));

  async function draw() {
    const profile = await syncProfile();
    const content = profile
      ? [
          statisticsPanels(profile, catalogue),
          profile.games > 0 && accuracyPanel(),
          profile.games > 0 && (await historyPanel()),
          panel(
            tr("page.player.your_name_devices"),
            ownNameField(),
            catalogue.leaderboard && listedSwitch(profile.listed),
            leaderboard,
            button(tr("page.player.use_on_another_device"), openRecovery, { icon: "phone" }),
          ),
          panel(
            tr("page.player.your_data"),
            button(tr("page.player.download_my_data"), exportData, { icon: "download" }),
            button(tr("page.player.delete_my_profile"), () => deleteProfile().then(draw), {
              kind: "danger",
            }),
          ),
        ]
      : [
          panel(
            tr("page.player.no_games_yet"),
            h("p", {}, tr("page.player.your_first_game_starts")),
            leaderboard,
          ),
        ];
    fill(root, page({ title: tr("page.common.your_profile") }, ...content, recoveryPanel(draw)));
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
    tr("page.player.show_me_on_leaderboard"),
    listed,
    change,
    tr("page.player.anyone_can_then_see"),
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
    tr("page.player.use_on_another_device"),
    h("p", {}, tr("page.player.open_link_there")),
    qrCode(qr),
    linkBox(tr("page.player.private_link_your_profile"), link),
    h(
      "p",
      {},
      h("small", {}, tr("page.player.recovery_code")),
      h("code", { class: "recovery-code" }, playerKey()?.replace(/(.{4})(?!$)/g, "$1 ")),
    ),
  );
}

/** @param {() => Promise<void>} onChange */
function recoveryPanel(onChange) {
  const input = h("input", { autocomplete: "off", autocapitalize: "none", spellcheck: "false" });
  const restore = () => useKey(input.value).then(onChange);
  return panel(
    tr("page.player.profile_on_another_device"),
    form(
      "stack",
      field(tr("page.player.recovery_code"), input),
      button(tr("page.player.use_that_profile"), restore, { type: "submit" }),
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
  const consequence = tr("page.player.your_history_ratings_deleted");
  if (
    !(await confirmed(tr("page.player.delete_your_profile"), consequence, tr("page.common.delete")))
  )
    return;
  await asPlayer("DELETE", "api/me");
  forgetProfile();
  prefer({ name: "" });
  toast(tr("page.player.your_profile_deleted"));
}
