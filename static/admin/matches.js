/** The stored matches: searching them, and exporting what is found. */

import { h } from "../shell/dom.js";
import { textField } from "../shell/lib/fields.js";
import { icon } from "../shell/lib/icons.js";
import { explain } from "../shell/lib/problems.js";
import { GAMES, go, linkTo, PATH, spellCode } from "../shell/net/api.js";
import { gameName, isolate, language, number } from "../shell/words.js";
import { ask, form, lasted, linkButton, select, statusTag, t, when } from "./parts.js";

const STATUSES = ["playing", "finished", "ended", "abandoned", "closed", "too_long", "failed"];

/** The address has local days, and the API takes instants. @param {URLSearchParams} query */
function forServer(query) {
  const asked = new URLSearchParams(query);
  for (const [key, bound, days] of /** @type {const} */ ([
    ["from", "since", 0],
    ["to", "before", 1],
  ])) {
    const midnight = new Date(`${query.get(key)}T00:00`);
    midnight.setDate(midnight.getDate() + days);
    asked.delete(key);
    if (query.get(key) && midnight.getTime()) asked.set(bound, midnight.toISOString());
  }
  return asked;
}

/** @param {any} match */
export function matchRow(match) {
  const players = match.players.map((/** @type {string} */ name, /** @type {number} */ seat) => {
    const won = match.winners.includes(seat);
    return h(
      "span",
      { class: "badge", "data-won": won },
      won ? [icon("crown"), h("span", "sr-only", t("match.won"))] : [],
      h("bdi", {}, name),
      match.bots[seat] && [icon("bot"), h("span", "sr-only", t("by.bot"))],
      h("small", {}, number(match.scores[seat])),
      " ",
    );
  });
  const tournament = match.tournament && t("matches.tournament", { n: match.tournament });
  const what = [gameName(match.game), isolate(match.table_title), tournament];
  const link = h(
    "a",
    linkTo(`/admin/matches/${match.id}`),
    h("span", "caption", what.filter(Boolean).join(" · "), h("small", {}, when(match.started_at))),
    h("span", "people", players),
    h("span", "outcome", statusTag(match.status), h("span", "soft", lasted(match))),
  );
  return h("li", {}, link);
}

/** @param {Record<string, any>} values */
const address = (values) =>
  `matches?${new URLSearchParams(Object.entries(values).filter(([, value]) => value))}`;

/**
 * An export goes by way of the list, so it is what the list shows, and follows a new sign-in.
 * @param {() => Record<string, any>} filter
 */
export const exportLinks = (filter) =>
  ["csv", "json"].map((format) => {
    const link = () => linkTo(`/admin/${address({ ...filter(), export: format })}`);
    const onclick = (/** @type {MouseEvent} */ event) => link().onclick(event);
    const text = t("matches.export", { format: format.toUpperCase() });
    return h("a", { class: "button", href: link().href, onclick }, text);
  });

/** @param {URLSearchParams} filter @param {string} format */
function download(filter, format) {
  // Where decimals take a comma, spreadsheets expect semicolons between cells.
  const separator = (0.5).toLocaleString(language()).includes(",") ? ";" : ",";
  const query = new URLSearchParams({ ...Object.fromEntries(filter), format, separator });
  h("a", { href: `${PATH}/api/admin/export?${query}`, download: "" }).click();
}

/** @param {URLSearchParams} query @returns {Promise<import("./parts.js").Page>} */
export async function matches(query) {
  const format = query.get("export");
  query.delete("export");
  if (format) history.replaceState(null, "", `${PATH}/admin/matches?${query}`);
  const asked = forServer(query);
  const found = await ask(`admin/matches?${asked}`).catch((problem) => {
    // A filter that is refused stays on the page, to be put right.
    if (problem.code === "not_admin") throw problem;
    return { matches: [], problem };
  });
  /** @param {string} name @param {string} type */
  const input = (name, type) =>
    textField(t(`filter.${name}`), { name, type, value: query.get(name) }).element;
  /** @param {string} name @param {string[][]} entries */
  const menu = (name, entries) =>
    select(t(`filter.${name}`), name, [["", t("filter.any")], ...entries], query.get(name));
  const page = (after = "") => address({ ...Object.fromEntries(query), after });
  const table = query.get("table");
  const filter = form(
    "filter",
    t("filter.search"),
    (values) => go(`/admin/${address(values)}`),
    input("name", "search"),
    menu(
      "game",
      GAMES.map((game) => [game, gameName(game)]),
    ),
    menu(
      "status",
      STATUSES.map((status) => [status, t(`status.${status}`)]),
    ),
    input("from", "date"),
    input("to", "date"),
    h("input", { type: "hidden", name: "table", value: table }),
    h("input", { type: "hidden", name: "tournament", value: query.get("tournament") }),
  );
  if (format && found.matches.length) download(asked, format);
  return {
    title: table ? t("matches.at", { code: spellCode(table) }) : t("tab.matches"),
    body: [
      filter,
      found.matches.length
        ? h("ul", "panel rows", found.matches.map(matchRow))
        : h("p", "panel", found.problem ? explain(found.problem) : t("matches.none")),
      h(
        "div",
        "actions",
        query.has("after") && linkButton(page(), t("newest")),
        found.next && linkButton(page(found.next), t("older")),
        table && linkButton(`tables/${table}`, t("live.about")),
        found.matches.length ? exportLinks(() => Object.fromEntries(new FormData(filter))) : [],
      ),
    ],
  };
}
