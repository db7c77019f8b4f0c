// Brings the table to the front when its notification is tapped, and shows the page that
// lib/offline.js has left when the server is off. It caches nothing of the game itself.

const worker = /** @type {any} */ (self);

const PATIENCE_MS = 15_000;
// What a proxy answers in the server's place. 530 is Cloudflare's, for a tunnel that has gone.
const NO_SERVER = [502, 503, 504, 530];

worker.addEventListener("install", () => worker.skipWaiting());

worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const isPage = event.request.url.split(/[?#]/)[0] === worker.registration.scope;
  if (event.request.mode === "navigate" && isPage) event.respondWith(openPage(event.request));
});

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(showTable(event.notification.data));
});

/** @param {Request} request */
async function openPage(request) {
  const asked = fetch(request);
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const answer = await Promise.race([asked.catch(() => null), late]);
  if (answer && !NO_SERVER.includes(answer.status)) return answer;
  return (await caches.match("offline")) ?? asked;
}

/** @param {string} address */
async function showTable(address) {
  /** @type {{ url: string, focus(): Promise<unknown> }[]} */
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  return tabs.find(({ url }) => url === address)?.focus() ?? worker.clients.openWindow(address);
}
