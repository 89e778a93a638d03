/** Finding a person or a member by name, and one person's tables and matches. */

import { h } from "../shell/dom.js";
import { textField } from "../shell/lib/fields.js";
import { explain } from "../shell/lib/problems.js";
import { go, linkTo } from "../shell/net/api.js";
import { isolate, list } from "../shell/words.js";
import { eraseButton } from "./erase.js";
import { matchRow } from "./matches.js";
import { ask, form, linkButton, t, tableName, when } from "./parts.js";
import { tableRow } from "./tables.js";

const TABLES_SHOWN = 3;

/** @param {number} date */
const day = (date) => when(date, { dateStyle: "medium" });

/** @param {any} found */
function foundRow({ person, member, names, tables }) {
  const { name } = person ?? member;
  const others = names.filter((/** @type {string} */ each) => each !== name);
  const places = Object.entries(tables).map(([code, title]) => isolate(tableName(code, title)));
  const more = places.length - TABLES_SHOWN;
  const notes = [
    others.length > 0 && t("people.also", { names: list(others) }),
    list(more > 0 ? [...places.slice(0, TABLES_SHOWN), `+${more}`] : places),
    member && t("people.member"),
    person?.seen_at && t("people.seen", { when: day(person.seen_at) }),
  ];
  return h(
    "li",
    {},
    h(
      "a",
      linkTo(person ? `/admin/people/${person.id}` : `/admin/tables/${member.table}`),
      h("bdi", {}, name),
      h("small", {}, notes.filter(Boolean).join(" · ")),
    ),
    eraseButton(
      person ? { person: person.id } : { table: member.table, member: member.member },
      name,
    ),
  );
}

/** @param {URLSearchParams} query @returns {Promise<import("./parts.js").Page>} */
export async function people(query) {
  const name = query.get("name")?.trim() ?? "";
  const { found, next, problem } = name
    ? await ask(`admin/people?${query}`).catch((problem) => {
        if (problem.code === "not_admin") throw problem;
        return { found: [], problem };
      })
    : { found: [], next: null, problem: null };
  /** @param {Record<string, string>} values */
  const address = (values) => `people?${new URLSearchParams(values)}`;
  const field = textField(t("people.find"), { name: "name", type: "search", value: name });
  const nobody = problem ? explain(problem) : t(name ? "people.none" : "people.about");
  return {
    title: t("tab.people"),
    body: [
      form(
        "beside",
        t("filter.search"),
        (values) => go(`/admin/${address(values)}`),
        field.element,
      ),
      found.length ? h("ul", "panel found", found.map(foundRow)) : h("p", "panel", nobody),
      h(
        "div",
        "actions",
        query.has("offset") && linkButton(address({ name }), t("tables.first")),
        next && linkButton(address({ name, offset: next }), t("tables.next")),
      ),
    ],
  };
}

/** @param {string} id @param {URLSearchParams} query @returns {Promise<import("./parts.js").Page>} */
export async function person(id, query) {
  const { person, tables, matches, next } = await ask(`admin/people/${id}?${query}`);
  const dates = [
    t("people.since", { when: day(person.created_at) }),
    person.seen_at && t("people.seen", { when: day(person.seen_at) }),
  ];
  const rows = tables.map((/** @type {any} */ { table, names }) =>
    tableRow(table, names.length ? t("people.as", { name: names[0] }) : ""),
  );
  return {
    title: person.name,
    body: [
      h("p", "soft", dates.filter(Boolean).join(" · ")),
      h("div", "actions", eraseButton({ person: id }, person.name, "button")),
      h("h2", {}, t("tab.tables")),
      rows.length ? h("ul", "panel rows", rows) : h("p", "panel", t("tables.none")),
      h("h2", {}, t("tab.matches")),
      matches.length
        ? h("ul", "panel rows", matches.map(matchRow))
        : h("p", "panel", t("matches.none")),
      h(
        "div",
        "actions",
        query.has("offset") && linkButton(`people/${id}`, t("newest")),
        next && linkButton(`people/${id}?offset=${next}`, t("older")),
      ),
    ],
  };
}
