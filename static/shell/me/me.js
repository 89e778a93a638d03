/** The dialog "Me": my name, my key, my devices, the others on this device, and being forgotten. */

import { fill, h } from "../dom.js";
import { askFirst, dialog } from "../lib/overlays.js";
import { accepted, explain, showProblem } from "../lib/problems.js";
import { forget } from "../lib/storage.js";
import { api, go, refresh } from "../net/api.js";
import { loadScript } from "../net/files.js";
import { become } from "../net/person.js";
import { language, t } from "../words.js";
import { askName } from "./ask_name.js";
import { showKey } from "./key.js";
import { addPerson, switchButtons } from "./others.js";

/**
 * @typedef {{name: string, rename: (name: string) => Promise<import("../game.js").Answer>}} AtTable
 *   The name that this person goes by at the table on screen, and how to change it.
 * @typedef {{id: string, label: string, seen_at: number, this: boolean}} Device
 */

/** @param {string} label @param {() => void} onclick */
const button = (label, onclick) => h("button", { class: "button", onclick }, label);

/** @param {string} title @param {string} detail @param {HTMLElement} action */
const entry = (title, detail, action) =>
  h("div", "entry", h("span", "caption", h("bdi", {}, title), h("small", {}, detail)), action);

/** @param {string} key @param {...(Node | Node[])} content */
const section = (key, ...content) => h("section", {}, h("h3", {}, t(key)), ...content);

/** Sends a request after which this tab's person is no longer on the device. @param {string} route */
async function depart(route) {
  if (!accepted(await api(route, { method: "DELETE" }))) return;
  forget("name");
  become(undefined);
  go("/");
}

const openRecord = () =>
  loadScript("shell/me/record.js").then(({ showRecord }) => showRecord(), showProblem);

/** @param {AtTable} [table] */
export function showMe(table) {
  const body = h("div", { class: "stack", tabindex: -1 });
  const element = dialog(t("me.title"), body);
  load();

  async function load() {
    const me = await api("me");
    if (!me.problem) return show(me);
    // A browser that blocks cookies has a place at this table, and no person.
    const guest = table && me.problem.code === "unknown_person";
    const why = guest ? { code: "needs_cookies" } : me.problem;
    fill(body, guest && nameEntry(table.name, false), h("p", {}, explain(why)));
  }

  /** @param {string} value @param {boolean} known Whether the server knows this person. */
  function nameEntry(value, known) {
    /** @param {string} name */
    async function save(name) {
      if (table && (await table.rename(name)).type !== "ack") return false;
      if (known && !accepted(await api("me", { method: "PATCH", body: { name } }))) return false;
      element.close();
      if (!table) refresh();
      return true;
    }
    const wording = { title: t("do.rename"), help: t("me.rename"), label: t("name.label"), value };
    const ask = () => askName({ ...wording, verb: t("group.save") }, save);
    return entry(value, "", button(t("do.rename"), ask));
  }

  /** @param {Device} device @param {Record<string, any>} me */
  function deviceEntry({ id, label, seen_at, this: here }, me) {
    const title = label || t("me.device");
    const date = new Date(seen_at).toLocaleDateString(language(), { dateStyle: "medium" });
    async function signOut() {
      if (here) return depart(`me/devices/${id}`);
      if (accepted(await api(`me/devices/${id}`, { method: "DELETE" }))) await load();
      body.focus();
    }
    const last = me.devices.length === 1 && !me.has_key;
    const warning = t(last ? "me.last_way" : "me.sure_sign_out", { device: title });
    const ask = () => askFirst(t("me.sign_out"), warning, signOut);
    const detail = here ? t("me.this_device") : t("me.seen", { date });
    return entry(title, detail, button(t("me.sign_out"), ask));
  }

  /** @param {Record<string, any>} me */
  function show(me) {
    const openKey = () => showKey(me.has_key).addEventListener("close", load);
    const sure = t("me.sure_forget", { name: me.name });
    const askToForget = () => askFirst(t("me.forget"), sure, () => depart("me"));
    const add = button(t("me.add"), () => addPerson());
    fill(
      body,
      nameEntry(table?.name ?? me.name, true),
      entry(t("record.title"), t("record.about"), button(t("record.open"), openRecord)),
      entry(
        t("me.elsewhere"),
        t(me.has_key ? "me.has_key" : "me.no_key"),
        button(t("key.title"), openKey),
      ),
      section(
        "me.devices",
        me.devices.map((/** @type {Device} */ each) => deviceEntry(each, me)),
      ),
      section("me.others", h("div", "entry buttons", switchButtons(me.others), add)),
      h("section", {}, h("button", { class: "link", onclick: askToForget }, t("me.forget"))),
    );
  }
}
