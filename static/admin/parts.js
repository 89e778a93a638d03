/** What the console's pages share: requests to the admin API, dates, and small elements. */

import { h } from "../shell/dom.js";
import { toast } from "../shell/lib/overlays.js";
import { showProblem } from "../shell/lib/problems.js";
import { api, linkTo, refresh, spellCode } from "../shell/net/api.js";
import { locale, words } from "../shell/words.js";

/**
 * @typedef {import("../shell/dom.js").Child} Child
 * @typedef {{title: string, body: Child[], whole?: boolean}} Page `whole` takes the whole window.
 */

export const t = words("admin");
export const session = { csrf: "", retention_days: null };

/**
 * Throws the server's refusal.
 * @param {string} route After `/api/`. @param {string} [method] @param {object} [body]
 * @returns {Promise<any>}
 */
export async function ask(route, method, body) {
  const answer = await api(route, { method, body, headers: { "X-CSRF-Token": session.csrf } });
  if (answer.problem) throw answer.problem;
  return answer;
}

/** Runs a change, and says how it went. @param {() => Promise<string | void>} change */
export const attempt = (change) =>
  change().then(
    (outcome) => outcome && toast(outcome),
    (problem) => {
      if (problem.code === "not_admin") refresh();
      else showProblem(problem);
    },
  );

/** Ignores a call while the last one is under way, as in a double click. @param {() => unknown} run */
export function oneAtATime(run) {
  let busy = false;
  return async () => {
    if (busy) return;
    busy = true;
    try {
      await run();
    } finally {
      busy = false;
    }
  };
}

/** @param {string} code @param {string} title */
export const tableName = (code, title) => title || t("live.table", { code: spellCode(code) });

/** @param {number | Date} date @param {Intl.DateTimeFormatOptions} [style] */
export const when = (date, style = { dateStyle: "medium", timeStyle: "short" }) =>
  new Date(date).toLocaleString(locale(), style);

/** @param {any} match */
export const lasted = ({ started_at, ended_at }) =>
  ended_at ? t("minutes", { count: Math.ceil((ended_at - started_at) / 60_000) }) : "";

/** @param {string} status */
export const statusTag = (status) => h("span", `state ${status}`, t(`status.${status}`));

/** @param {string} path After `/admin/`. @param {string} text */
export const linkButton = (path, text) =>
  h("a", { class: "button", ...linkTo(`/admin/${path}`) }, text);

/** @param {string} text @param {() => unknown} onclick */
export const button = (text, onclick) => h("button", { class: "button", onclick }, text);

/** @param {string} title @param {...(Child | Child[])} content */
export const card = (title, ...content) =>
  h("section", "panel stack", h("h2", {}, title), ...content);

/** @param {string} label @param {string} name @param {any[][]} entries Values, with their words. @param {unknown} chosen */
export function select(label, name, entries, chosen) {
  const options = entries.map(([value, text]) =>
    h("option", { value, selected: `${value}` === `${chosen}` }, text),
  );
  const input = h("select", { class: "input", name }, options);
  return h("label", "field", h("span", "caption", label), input);
}

/** @param {string} kind @param {string} verb @param {(values: Record<string, any>) => unknown} send @param {Child[]} fields */
export function form(kind, verb, send, ...fields) {
  const submit = h("button", { class: "button primary", type: "submit" }, verb);
  const element = h("form", kind, fields, submit);
  const sendOnce = oneAtATime(() => send(Object.fromEntries(new FormData(element))));
  element.onsubmit = (event) => {
    event.preventDefault();
    sendOnce();
  };
  return element;
}

/** @param {[string, Child][]} pairs */
export const facts = (pairs) =>
  h(
    "dl",
    "facts",
    pairs.flatMap(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]),
  );

/** @param {string} label @param {Child[]} head @param {(Child | Child[])[][]} rows Each starts with its heading. */
export function grid(label, head, rows) {
  const top = head.map((cell) => h("th", { scope: "col" }, cell));
  const body = rows.map(([first, ...cells]) =>
    h("tr", {}, h("th", { scope: "row" }, first), ...cells.map((cell) => h("td", {}, cell))),
  );
  const table = h("table", {}, h("thead", {}, h("tr", {}, top)), h("tbody", {}, body));
  return h("div", { class: "figures", tabindex: 0, role: "group", "aria-label": label }, table);
}
