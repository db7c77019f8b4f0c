// Brings the table to the front when its notification is tapped. It caches nothing.

const worker = /** @type {any} */ (self);

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(showTable(event.notification.data));
});

/** @param {string} address */
async function showTable(address) {
  /** @type {{ url: string, focus(): Promise<unknown> }[]} */
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  return tabs.find(({ url }) => url === address)?.focus() ?? worker.clients.openWindow(address);
}
