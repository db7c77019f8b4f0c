// The link to send to the family, and the tunnel that makes it work from anywhere.

import { h } from "../lib/dom.js";
import { messageOf } from "../lib/http.js";
import { redraw } from "../lib/live.js";
import { tr } from "../lib/text.js";
import { button } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { asOwner } from "./access.js";
import { linkWithCode } from "./links.js";

/** @import { Server } from "./owner.js" */

export class Sharing {
  #status = h("div", { class: "stack", role: "status" });
  #rest = h("div", { class: "stack" });
  element = h("div", { class: "stack" }, this.#status, this.#rest);
  #refresh;

  /** @param {() => Promise<unknown>} refresh */
  constructor(refresh) {
    this.#refresh = refresh;
  }

  /** @param {Server} server */
  show(server) {
    redraw(this.#status, [server.sharing, server.local_only], () => status(server));
    redraw(this.#rest, [server.sharing.state, server.link], () => this.#controls(server));
  }

  /** @param {unknown} error */
  showError(error) {
    redraw(this.#status, messageOf(error), () => warning(messageOf(error)));
    redraw(this.#rest, null, () => null);
  }

  /** @param {Server} server */
  #controls(server) {
    const { state, possible } = server.sharing;
    const isOff = state === "off" || state === "failed";
    const start = () => asOwner("PUT", "sharing").then(this.#refresh);
    return [
      !server.local_only && linkWithCode(tr("page.owner.link_for_family"), server),
      possible &&
        (isOff
          ? button(tr("page.owner.start_sharing"), start, { kind: "primary large", icon: "share" })
          : button(tr("page.owner.stop_sharing"), () => this.#stop(state === "up"))),
      server.members_only &&
        !server.local_only &&
        button(tr("page.owner.replace_invitation"), () => this.#replaceInvitation()),
    ];
  }

  /** @param {boolean} isUp */
  async #stop(isUp) {
    const verb = tr("page.owner.stop_sharing");
    if (isUp && !(await confirmed(verb, tr("page.owner.stop_sharing_means"), verb))) return;
    await asOwner("DELETE", "sharing");
    await this.#refresh();
  }

  async #replaceInvitation() {
    const verb = tr("page.owner.replace_invitation");
    if (!(await confirmed(verb, tr("page.owner.replace_invitation_means"), verb))) return;
    await asOwner("POST", "invitation");
    await this.#refresh();
  }
}

/** @param {Server} server */
function status({ sharing, local_only }) {
  const { state, address, problem, lasts, has_changed, possible } = sharing;
  switch (state) {
    case "starting":
      return [h("p", {}, tr("page.owner.starting")), h("progress", { "aria-hidden": true })];
    case "approval":
      return h("p", {}, tr("page.owner.approval"), " ", withLinks(address ?? ""));
    case "failed":
      return (problem ?? "").split("\n").map((line) => h("p", {}, withLinks(line)));
    case "down":
      return warning(tr("page.owner.down"));
    case "up":
      return [
        h("p", {}, tr("page.owner.up")),
        has_changed && warning(tr("page.owner.changed")),
        !lasts && h("small", {}, tr("page.owner.does_not_last")),
      ];
  }
  if (local_only) return h("p", {}, tr("page.owner.this_computer_only"));
  return possible && h("p", {}, tr("page.owner.this_network_only"));
}

/** @param {string} text */
const warning = (text) => h("p", { class: "warning" }, text);

/** @param {string} text */
function withLinks(text) {
  const link = (/** @type {string} */ href) => h("a", { href, target: "_blank" }, href);
  return text.split(/(https:\/\/\S+)/).map((part, at) => (at % 2 ? link(part) : part));
}
