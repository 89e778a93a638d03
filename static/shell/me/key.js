/** A person's key: the link that adds them to any device. */

import { fill, h } from "../dom.js";
import { icon } from "../lib/icons.js";
import { link, qr } from "../lib/links.js";
import { dialog } from "../lib/overlays.js";
import { accepted } from "../lib/problems.js";
import { recall, remember } from "../lib/storage.js";
import { api } from "../net/api.js";
import { personId } from "../net/person.js";
import { t } from "../words.js";

const PEOPLE_REMEMBERED = 30;

/** Only a hash of a key is kept, so it cannot be shown again. @param {boolean} replaces */
export function showKey(replaces) {
  const make = h("button", { class: "button primary", onclick: replaceKey }, t("key.make"));
  const about = [h("p", {}, t("key.about")), replaces && h("p", "soft", t("key.replaces"))];
  const body = h("div", { class: "stack", tabindex: -1 }, about, make);

  async function replaceKey() {
    if (body.ariaBusy) return;
    body.ariaBusy = "true";
    const answer = await api("me/key", { method: "POST" });
    body.ariaBusy = null;
    if (!accepted(answer)) return;
    const warning = h("p", "soft", t("key.warning"));
    fill(body, h("p", {}, t("key.keep")), qr(answer.qr), link(answer.url), warning);
    body.focus();
  }
  return dialog(t("key.title"), body);
}

/** The offer of a key, which a browser makes once to each of its people who has none. */
export function keyOffer() {
  const [offered, person] = [recall("key_offered", /** @type {string[]} */ ([])), `${personId()}`];
  if (offered.includes(person)) return null;
  remember("key_offered", [person, ...offered].slice(0, PEOPLE_REMEMBERED));
  const button = h("button", { class: "button", onclick: () => showKey(false) }, t("key.title"));
  const element = h(
    "div",
    "advice",
    h("div", "note", icon("lock"), h("p", {}, t("key.offer")), button),
  );
  element.hidden = true;
  api("me").then(({ has_key }) => element.toggleAttribute("hidden", has_key !== false));
  return element;
}
