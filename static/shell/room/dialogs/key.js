/** A member's key: the personal link that opens their place on any device. */

import { fill, h } from "../../dom.js";
import { toggle } from "../../lib/fields.js";
import { icon } from "../../lib/icons.js";
import { link, qr } from "../../lib/links.js";
import { dialog, toast } from "../../lib/overlays.js";
import { explain } from "../../lib/problems.js";
import { recall, remember } from "../../lib/storage.js";
import { api } from "../../net/api.js";
import { t } from "../../words.js";

const TABLES_REMEMBERED = 30;

/** Only a hash of a key is kept, so it cannot be shown again. @param {import("../room.js").Room} room */
export function showKey({ code, token }) {
  let sign_out = false;
  const signOut = toggle({ label: t("key.sign_out") }, (on) => {
    sign_out = on;
  });
  const make = h("button", { class: "button primary", onclick: replaceKey }, t("key.make"));
  const about = [h("p", {}, t("key.about")), h("p", "soft", t("key.replaces"))];
  const body = h("div", { class: "stack", tabindex: -1 }, about, signOut.element, make);
  dialog(t("key.title"), body);

  async function replaceKey() {
    if (body.ariaBusy) return;
    body.ariaBusy = "true";
    const answer = await api(`tables/${code}/key`, { body: { sign_out }, token });
    body.ariaBusy = null;
    if (answer.problem) return toast(explain(answer.problem), { kind: "bad" });
    const warning = h("p", "soft", t("key.warning"));
    fill(body, h("p", {}, t("key.keep")), qr(answer.qr), link(answer.url), warning);
    body.focus();
  }
}

/** The offer of a key, which a browser makes once for each table. @param {import("../room.js").Room} room */
export function keyOffer(room) {
  const offered = recall("key_offered", /** @type {string[]} */ ([]));
  if (offered.includes(room.code)) return null;
  remember("key_offered", [room.code, ...offered].slice(0, TABLES_REMEMBERED));
  const button = h("button", { class: "button", onclick: () => showKey(room) }, t("key.title"));
  return h("div", "advice", h("div", "note", icon("lock"), h("p", {}, t("key.offer")), button));
}
