// Getting links and files out of the page, on plain HTTP too.

import { h } from "./dom.js";

/**
 * The full address of a route such as "#/t/abc".
 * @param {string} route
 * @param {string | null} [base] The address that other devices use, if not this page's.
 */
export function linkTo(route, base) {
  return new URL(route, base ?? location.origin + location.pathname).href;
}

/**
 * Call it straight from a tap.
 * @param {string} text
 * @returns {Promise<boolean>} Whether the text was copied.
 */
export async function copyText(text) {
  // Browsers withhold the clipboard API on plain HTTP, which is what home Wi-Fi is.
  if (!navigator.clipboard) return copyBySelecting(text);
  return navigator.clipboard.writeText(text).then(
    () => true,
    () => copyBySelecting(text),
  );
}

/**
 * @param {string} name
 * @param {string | Blob} content
 * @param {string} type
 */
export function download(name, content, type) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} text */
function copyBySelecting(text) {
  const focused = document.activeElement;
  const area = h("textarea", { class: "visually-hidden", readonly: true }, text);
  // Everything outside an open dialog is inert, and cannot be selected.
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(area);
  area.select();
  area.setSelectionRange(0, text.length);
  const copied = document.execCommand("copy");
  area.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return copied;
}
