/** The other people on this device: switching to one of them, and adding one. */

import { h } from "../dom.js";
import { accepted } from "../lib/problems.js";
import { api, refresh } from "../net/api.js";
import { become } from "../net/person.js";
import { t } from "../words.js";
import { askName } from "./ask_name.js";

/** A button for each, which makes this tab and new ones theirs. @param {{id: string, name: string}[]} others */
export const switchButtons = (others) =>
  others.map(({ id, name }) => {
    async function onclick() {
      const headers = { "X-Tablee-Person": id };
      if (!accepted(await api("me/choose", { method: "POST", headers }))) return;
      become(id);
      refresh();
    }
    return h("button", { class: "button", onclick }, t("me.switch", { name }));
  });

/** @param {Node} [known] The buttons of those who are on the device already. */
export function addPerson(known) {
  const wording = { title: t("me.who"), help: t("me.stays"), label: t("name.label") };
  /** @param {string} name */
  async function add(name) {
    const answer = await api("me/people", { body: { name } });
    if (!accepted(answer)) return false;
    become(answer.id);
    refresh();
    return true;
  }
  askName({ ...wording, verb: t("me.continue") }, add, known);
}

/** What "Not me" opens. */
export async function showOthers() {
  const known = h("div", "buttons");
  addPerson(known);
  known.append(...switchButtons((await api("me")).others ?? []));
}
