// The frame of every screen but the table: a felt band with the title, and content on paper.

import { h } from "../lib/dom.js";
import { messageOf } from "../lib/http.js";
import { tr } from "../lib/text.js";
import { button } from "./controls.js";
import { icon } from "./icons.js";

/** @import { Child } from "../lib/dom.js" */

/**
 * Also sets the tab's title.
 * @param {{ title: string, actions?: Child, wide?: boolean }} heading
 * @param {Child[]} content
 */
export function page({ title, actions, wide = false }, ...content) {
  document.title = `${title} · Eights`;
  return h(
    "div",
    { class: wide ? "page wide" : "page" },
    h("header", { class: "page-head felt" }, h("div", {}, homeLink(), h("h1", {}, title), actions)),
    h("div", { class: "page-body stack" }, ...content),
  );
}

export function homeLink() {
  return h(
    "a",
    {
      class: "button quiet round",
      href: "#/",
      "aria-label": tr("page.common.home"),
      title: tr("page.common.home"),
    },
    icon("back"),
  );
}

/**
 * @param {string} title
 * @param {Child[]} content
 */
export function panel(title, ...content) {
  return h("section", { class: "panel stack" }, h("h2", {}, title), ...content);
}

/** @param {unknown} error */
export function errorPage(error) {
  return page(
    { title: "Eights" },
    panel(
      tr("page.common.did_not_open"),
      h("p", { role: "alert" }, messageOf(error)),
      h(
        "div",
        { class: "row" },
        h("a", { class: "button primary", href: "#/" }, tr("page.common.go_start")),
        button(tr("page.common.try_again"), () => location.reload()),
      ),
    ),
  );
}
