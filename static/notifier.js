/** A service worker, since phones take notifications from nothing else. It handles no request. */

const worker = /** @type {any} */ (self);

/** Brings back the tab that a notification came from. @param {string} url */
async function returnTo(url) {
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find((/** @type {{url: string}} */ each) => each.url === url);
  await (tab ? tab.focus() : worker.clients.openWindow(url));
}

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(returnTo(event.notification.data));
});
