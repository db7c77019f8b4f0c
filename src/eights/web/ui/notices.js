// Short messages: for the eye and the ear, or for screen readers alone.

import { h } from "../lib/dom.js";
import { isOffline, messageOf } from "../lib/http.js";

const TOAST_MS = 5000;
const ANNOUNCEMENTS_KEPT = 20;

/**
 * @param {string} message
 * @param {"info" | "error" | "offline"} [kind]
 */
export function toast(message, kind = "info") {
  document.querySelector(".toast")?.remove();
  const element = h("p", { class: `toast ${kind}`, role: "alert" }, message);
  frontLayer().append(element);
  setTimeout(() => element.remove(), TOAST_MS);
}

/** @param {unknown} error */
export function reportError(error) {
  toast(messageOf(error), isOffline(error) ? "offline" : "error");
}

export function dismissOfflineNotice() {
  document.querySelector(".toast.offline")?.remove();
}

/** @param {string} message */
export function announce(message) {
  const log = /** @type {HTMLElement} */ (document.getElementById("announcements"));
  log.append(h("p", {}, message));
  if (log.children.length > ANNOUNCEMENTS_KEPT) log.firstElementChild?.remove();
}

/** An open dialog covers, and silences, everything outside it. */
function frontLayer() {
  return [...document.querySelectorAll("dialog[open], main")].at(-1) ?? document.body;
}
