/** What an admin can do for one member of a table: give them a key or the table, or erase them. */

import { h } from "../shell/dom.js";
import { link, qr } from "../shell/lib/links.js";
import { askFirst, closeDialogs, dialog } from "../shell/lib/overlays.js";
import { refresh } from "../shell/net/api.js";
import { eraseButton } from "./erase.js";
import { ask, attempt, button, linkButton, t } from "./parts.js";

const ROLES_THAT_CAN_RETURN = ["host", "player", "spectator", "gone"];

/** @param {any} who A member in a table's sheet. @param {string} table @param {boolean} open */
export function manageButton({ member, name, role, person }, table, open) {
  async function giveKey() {
    const key = await ask(`admin/tables/${table}/key`, "POST", { member });
    dialog(
      t("member.key.of", { name }),
      h("p", {}, t("member.key.once")),
      qr(key.qr),
      ...link(key.url),
    );
  }

  async function giveTable() {
    await ask(`admin/tables/${table}/owner`, "POST", { member });
    refresh();
    return t("member.table.done", { name });
  }

  /** @param {string} what @param {() => Promise<string | void>} run */
  const giving = (what, run) =>
    button(t(`member.${what}.verb`), () => {
      closeDialogs();
      askFirst(t(`member.${what}.verb`), t(`member.${what}.sure`, { name }), () => attempt(run));
    });

  const reachable = open && ROLES_THAT_CAN_RETURN.includes(role);
  const onclick = () =>
    dialog(
      name,
      person && linkButton(`people/${person}`, t("member.person")),
      reachable && giving("key", giveKey),
      reachable && role !== "host" && giving("table", giveTable),
      eraseButton({ table, member }, name, "button"),
    );
  return h(
    "button",
    { class: "link", onclick },
    t("member.manage"),
    h("span", "sr-only", ` ${name}`),
  );
}
