import { h } from "../lib/dom.js";
import { copyText } from "../lib/share.js";
import { tr } from "../lib/text.js";
import { button } from "./controls.js";
import { toast } from "./notices.js";

/**
 * A link to pass on, with Copy, and Share where the browser offers it.
 * @param {string} label
 * @param {string} url
 */
export function linkBox(label, url) {
  const input = h("input", { value: url, readonly: true, "aria-label": label });
  input.addEventListener("focus", () => input.select());
  const copy = async () => {
    if (await copyText(url)) return toast(tr("page.common.link_copied"));
    input.focus();
    toast(tr("page.common.browser_not_copy"));
  };
  // Closing the share sheet rejects the promise, and is no error.
  const share = () => navigator.share({ url }).catch(() => {});
  return h(
    "div",
    { class: "stack" },
    input,
    h(
      "div",
      { class: "row even" },
      button(tr("page.common.copy_link"), copy, { icon: "copy" }),
      "share" in navigator && button(tr("page.common.share"), share, { icon: "share" }),
    ),
  );
}
