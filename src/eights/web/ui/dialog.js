// Modal dialogs: a sheet from the bottom on a phone, a panel elsewhere.

import { h } from "../lib/dom.js";
import { tr } from "../lib/text.js";
import { letBackCloseDialog } from "./back-button.js";
import { button, iconButton, uniqueId } from "./controls.js";

/** @import { Child } from "../lib/dom.js" */

/**
 * Escape, Back, the close button and a tap outside all close it. The focus goes back where it was.
 * @param {string} title
 * @param {Child[]} content
 */
export function openDialog(title, ...content) {
  const id = uniqueId();
  const dialog = h("dialog", { "aria-labelledby": id });
  dialog.append(
    h(
      "div",
      { class: "dialog-head" },
      h("h2", { id }, title),
      iconButton("close", tr("page.common.close"), () => dialog.close()),
    ),
    h("div", { class: "dialog-body stack", tabindex: 0 }, ...content),
  );
  dialog.addEventListener("mousedown", (event) => event.target === dialog && dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  letBackCloseDialog();
  return dialog;
}

/**
 * @param {string} title
 * @param {string} consequence
 * @param {string} verb The label of the button that goes ahead.
 * @param {Child} [choices] Controls for how to go ahead.
 * @returns {Promise<boolean>}
 */
export function confirmed(title, consequence, verb, choices) {
  const dialog = openDialog(
    title,
    h("p", {}, consequence),
    choices,
    h(
      "div",
      { class: "row end" },
      button(tr("page.common.cancel"), () => dialog.close()),
      button(verb, () => dialog.close("yes"), { kind: "danger" }),
    ),
  );
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}
