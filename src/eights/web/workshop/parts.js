// What the workshop's screens share: links and files going in and out, and notices.

import { cardFace } from "../cards/card.js";
import { h, set } from "../lib/dom.js";
import { request } from "../lib/http.js";
import { linkTo } from "../lib/share.js";
import { openDialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { linkBox } from "../ui/link-box.js";

/** @import { Child } from "../lib/dom.js" */
import { locale, tr } from "../lib/text.js";

export const API = "api/workshop";

/**
 * The rules or the record in a link's code.
 * @param {string} code
 */
export function unpack(code) {
  return request("POST", `${API}/unpack`, { body: { code } });
}

/**
 * @param {string} title
 * @param {string} route
 * @param {string} help
 */
export async function shareDialog(title, route, help) {
  const query = new URLSearchParams({ base: linkTo("") });
  const { base, local_only } = await request("GET", `${API}/address?${query}`);
  const caveat = tr("page.workshop.only_computer_can_reach");
  openDialog(
    title,
    h("p", {}, help),
    linkBox(tr("page.workshop.link"), linkTo(route, base)),
    local_only && h("small", {}, caveat),
  );
}

/**
 * Call it straight from a tap. Phones grey out kinds of file they do not know, so it takes any.
 * @param {(file: File) => unknown} onChosen
 */
export function chooseFile(onChosen) {
  // Safari forgets an input that is not in the page before it reports the choice.
  document.getElementById("file-choice")?.remove();
  const input = h("input", { id: "file-choice", type: "file", hidden: true });
  input.addEventListener("change", () => input.files?.[0] && onChosen(input.files[0]));
  document.body.append(input);
  input.click();
}

/**
 * @param {string} name
 * @param {string} extension
 */
export function fileName(name, extension) {
  const words = name.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["eights"];
  return `${words.join("-")}.${extension}`;
}

/**
 * @param {"good" | "warning" | "error"} kind
 * @param {Child[]} content
 */
export function notice(kind, ...content) {
  return h(
    "div",
    { class: `notice ${kind}`, role: kind === "error" ? "alert" : null },
    icon(kind === "good" ? "check" : "warning"),
    h("p", {}, ...content),
  );
}

/**
 * @param {number} share From 0 to 1.
 * @param {number} [decimals]
 */
export function percent(share, decimals = 0) {
  return share.toLocaleString(locale(), { style: "percent", minimumFractionDigits: decimals });
}

/**
 * A few cards spread out, as decoration.
 * @param {string[]} cards
 */
export function fan(cards) {
  const faces = cards.map((card, place) =>
    set(cardFace(card), { "--tilt": place - (cards.length - 1) / 2 }),
  );
  return h("span", { class: "spread", "aria-hidden": true }, faces);
}
