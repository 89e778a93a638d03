/** The stored tables: finding one, and seeing which take up the most room. */

import { h } from "../shell/dom.js";
import { textField } from "../shell/lib/fields.js";
import { explain } from "../shell/lib/problems.js";
import { go, linkTo, spellCode } from "../shell/net/api.js";
import { language, list, t as shell } from "../shell/words.js";
import { ask, form, linkButton, select, t, when } from "./parts.js";

const NAMES_SHOWN = 6;

/** @param {number} bytes */
export function weight(bytes) {
  const [unit, size] = bytes < 1e6 ? ["kilobyte", 1e3] : ["megabyte", 1e6];
  const style = { style: /** @type {const} */ ("unit"), unit, maximumFractionDigits: 1 };
  return (bytes / size).toLocaleString(language(), style);
}

/** @param {string} status */
export const tableState = (status) =>
  h(
    "span",
    status === "playing" ? "state playing" : "state",
    status === "closed" ? t("status.closed") : shell(`status.${status}`),
  );

/** @param {any} table @param {string} [note] By default, its size. */
export function tableRow({ code, title, status, active_at, people, size }, note) {
  const others = people.length - NAMES_SHOWN;
  const names = others > 0 ? [...people.slice(0, NAMES_SHOWN), `+${others}`] : people;
  const about = [title && spellCode(code), when(active_at, { dateStyle: "medium" })];
  const link = h(
    "a",
    linkTo(`/admin/tables/${code}`),
    h(
      "span",
      "caption",
      h("bdi", {}, title || spellCode(code)),
      h("small", {}, about.filter(Boolean).join(" · ")),
    ),
    h("span", "people", list(names)),
    h(
      "span",
      "outcome",
      tableState(status),
      h(
        "span",
        "soft",
        note ?? t("tables.weight", { count: size.matches, size: weight(size.bytes) }),
      ),
    ),
  );
  return h("li", {}, link);
}

/** @param {URLSearchParams} query @returns {Promise<import("./parts.js").Page>} */
export async function tables(query) {
  const found = await ask(`admin/stored-tables?${query}`).catch((problem) => {
    if (problem.code === "not_admin") throw problem;
    return { tables: [], problem };
  });
  const search = textField(t("tables.find"), {
    name: "search",
    type: "search",
    value: query.get("search"),
  });
  const orders = ["recent", "size"].map((order) => [order, t(`tables.${order}`)]);
  const order = select(t("tables.order"), "order", orders, query.get("order"));
  order.onchange = () => order.closest("form")?.requestSubmit();
  /** @param {Record<string, string>} values */
  const address = (values) => `tables?${new URLSearchParams(values)}`;
  const page = (offset = "0") => address({ ...Object.fromEntries(query), offset });
  const rows = found.tables.map((/** @type {any} */ table) => tableRow(table));
  return {
    title: t("tab.tables"),
    body: [
      form(
        "filter few",
        t("filter.search"),
        (values) => go(`/admin/${address(values)}`),
        search.element,
        order,
      ),
      rows.length
        ? h("ul", "panel rows", rows)
        : h("p", "panel", found.problem ? explain(found.problem) : t("tables.none")),
      h(
        "div",
        "actions",
        Number(query.get("offset")) > 0 && linkButton(page(), t("tables.first")),
        found.next && linkButton(page(found.next), t("tables.next")),
      ),
    ],
  };
}
