/** Erasing a person or a member. The admin keeps or blanks each text that mentions them. */

import { h } from "../shell/dom.js";
import { askFirst, closeDialogs } from "../shell/lib/overlays.js";
import { go, refresh } from "../shell/net/api.js";
import { isolate, list } from "../shell/words.js";
import { ask, attempt, oneAtATime, t, tableName } from "./parts.js";

/** @typedef {{person: string} | {table: string, member: number}} Who */

/** @param {any} mention */
const keyOf = ({ table, text }) => `${table} ${text}`;

/** @param {any} mention @param {Map<string, boolean>} choices Whether to blank each text. */
function mentionRow(mention, choices) {
  const { kind, table, text, blanked, shared } = mention;
  const box = h("input", { type: "checkbox", checked: choices.get(keyOf(mention)) ?? !shared });
  const outcome = h("span", "fate");
  box.onchange = () => {
    choices.set(keyOf(mention), box.checked);
    outcome.textContent = box.checked
      ? t("erase.becomes", { text: isolate(blanked) })
      : t("erase.kept");
  };
  box.dispatchEvent(new Event("change"));
  const notes = [t(`erase.${kind}`), table && tableName(table, ""), shared && t("erase.shared")];
  const about = h("small", "soft", notes.filter(Boolean).join(" · "));
  return h("li", {}, h("label", {}, box, h("span", {}, about, h("bdi", {}, text), outcome)));
}

/** @param {Who} who @param {string} name @param {Map<string, boolean>} [choices] */
async function askToErase(who, name, choices = new Map()) {
  const person = "person" in who ? who.person : null;
  const preview = () => ask("admin/erase/preview", "POST", who);
  const { names, texts } = await preview();

  async function run() {
    // The table may have gone on talking while the admin was reading.
    const latest = (await preview()).texts;
    if (latest.some((/** @type {any} */ each) => !choices.has(keyOf(each)))) {
      await askToErase(who, name, choices);
      return t("erase.more");
    }
    const blank = latest.filter((/** @type {any} */ each) => choices.get(keyOf(each)));
    const { tables } = await ask("admin/erase", "POST", { ...who, blank });
    if (person && location.pathname.endsWith(person)) go("/admin/people");
    else refresh();
    return t("erase.done", { count: tables });
  }

  const rows = texts.map((/** @type {any} */ each) => mentionRow(each, choices));
  closeDialogs();
  askFirst(
    t("erase.verb"),
    t(person ? "erase.person" : "erase.member", { name }),
    () => attempt(run),
    h(
      "div",
      "stack",
      names.length > 1 && h("p", {}, t("erase.names", { names: list(names) })),
      h("p", {}, t(rows.length ? "erase.choose" : "erase.no_texts")),
      rows.length > 0 && h("ul", "mentions", rows),
      h("p", "soft", t("erase.stays")),
    ),
  );
}

/** @param {Who} who @param {string} name @param {string} [look] */
export const eraseButton = (who, name, look = "link") =>
  h(
    "button",
    { class: look, onclick: oneAtATime(() => attempt(() => askToErase(who, name))) },
    t("erase.verb"),
    h("span", "sr-only", ` ${name}`),
  );
