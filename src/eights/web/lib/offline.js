// Leaves a page, in the player's language, for the service worker to show when the server is off.

import { h } from "./dom.js";
import { language } from "./language.js";
import { tr } from "./text.js";

const STYLE = `body { display: grid; place-content: center; min-height: 90vh; margin: 0 24px;
  background: #11603f; color: #fff; font: 1.2rem/1.4 system-ui; text-align: center }`;
const RETRY = `setInterval(async () => {
  const answer = await fetch("healthz", { signal: AbortSignal.timeout(9000) }).catch(() => null);
  if (answer?.ok) location.reload();
}, 3000)`;

export async function prepareOfflinePage() {
  // As text, since this page's own policy objects to inline styles and scripts.
  const html = `<!doctype html><html lang="${language.code}">
    <meta name="viewport" content="width=device-width"><title>Eights</title><style>${STYLE}</style>
    <main>${h("h1", {}, tr("page.common.server_off")).outerHTML}
    ${h("p", {}, tr("page.common.opens_by_itself")).outerHTML}</main><script>${RETRY}</script>`;
  const headers = { "Content-Type": "text/html; charset=utf-8" };
  await (await caches.open("eights")).put("offline", new Response(html, { headers }));
  await navigator.serviceWorker.register("service-worker.js");
}
