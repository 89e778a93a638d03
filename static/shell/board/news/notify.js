/**
 * Notifies a player of their turn, an arrival or a start, if they asked for that and are not
 * looking at the page.
 */

import { toggle } from "../../lib/fields.js";
import { toast } from "../../lib/overlays.js";
import { recall, remember } from "../../lib/storage.js";
import { isLookingAway } from "../../lib/title.js";
import { t } from "../../words.js";

const possible = () => isSecureContext && "Notification" in window;
const wanted = () => possible() && Notification.permission === "granted" && recall("notify", false);

/** @type {Promise<Notification[]>} */
let showing = Promise.resolve([]);

/** The menu's switch, where the browser has notifications. */
export function notifySetting() {
  if (!possible()) return null;
  const field = toggle({ label: t("setting.notify") }, change, wanted());
  /** @param {boolean} on */
  async function change(on) {
    const refused = on && (await Notification.requestPermission()) !== "granted";
    remember("notify", on && !refused);
    field.show(on && !refused);
    if (refused) toast(t("notify.refused"));
  }
  return field.element;
}

/** @param {string} title @param {NotificationOptions} options */
async function open(title, options) {
  try {
    const notification = new Notification(title, options);
    notification.onclick = () => focus();
    return [notification];
  } catch {
    // On a phone, only a service worker can show a notification.
    const script = new URL("../../../notifier.js", import.meta.url);
    const registration = await navigator.serviceWorker.register(script);
    const worker = registration.installing ?? registration.waiting;
    while (worker && !registration.active) {
      await new Promise((changed) => worker.addEventListener("statechange", changed));
    }
    await registration.showNotification(title, options);
    return registration.getNotifications();
  }
}

/** @param {string} title @param {string} body */
export function notify(title, body) {
  if (!wanted() || !isLookingAway()) return;
  const icon = new URL("../../../icon.png", import.meta.url).href;
  showing = open(title, { body, icon, tag: "turn", data: location.href }).catch((error) => {
    console.warn("No notification could be shown:", error);
    return [];
  });
}

export async function withdrawNotification() {
  for (const notification of await showing) notification.close();
}

addEventListener("focus", withdrawNotification);
