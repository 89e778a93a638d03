import { h } from "../shell/dom.js";
import { textField } from "../shell/lib/fields.js";
import { icon } from "../shell/lib/icons.js";
import { explain } from "../shell/lib/problems.js";
import { GAMES, go, linkTo, PATH } from "../shell/net/api.js";
import { language, number } from "../shell/words.js";
import { ask, form, gameName, lasted, linkButton, select, statusTag, t, when } from "./parts.js";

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
function row(match) {
  const players = match.players.map((/** @type {string} */ name, /** @type {number} */ seat) => {
    const won = match.winners.includes(seat);
    return h(
      "span",
      { class: "badge", "data-won": won },
      won ? [icon("crown"), h("span", "sr-only", t("match.won"))] : [],
      h("bdi", {}, name),
      h("small", {}, number(match.scores[seat])),
      " ",
    );
  });
  const link = h(
    "a",
    linkTo(`/admin/matches/${match.id}`),
    h("span", "caption", gameName(match.game), h("small", {}, when(match.started_at))),
    h("span", "people", players),
    h("span", "outcome", statusTag(match.status), h("span", "soft", lasted(match))),
  );
  return h("li", {}, link);
}

/** @param {URLSearchParams} query @returns {Promise<import("./parts.js").Page>} */
export async function matches(query) {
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
  /** @param {Record<string, string>} values */
  const address = (values) =>
    `matches?${new URLSearchParams(Object.entries(values).filter(([, value]) => value))}`;
  const page = (after = "") => address({ ...Object.fromEntries(query), after });
  // Where decimals take a comma, spreadsheets expect semicolons between cells.
  asked.set("separator", (0.5).toLocaleString(language()).includes(",") ? ";" : ",");
  const exports = ["csv", "json"].map((format) => {
    const href = `${PATH}/api/admin/export?${asked}&format=${format}`;
    return h("a", { class: "button", href }, t("matches.export", { format: format.toUpperCase() }));
  });
  return {
    title: t("tab.matches"),
    body: [
      form(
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
      ),
      found.matches.length
        ? h("ul", "panel rows", found.matches.map(row))
        : h("p", "panel", found.problem ? explain(found.problem) : t("matches.none")),
      h(
        "div",
        "actions",
        query.has("after") && linkButton(page(), t("newest")),
        found.next && linkButton(page(found.next), t("older")),
        found.matches.length ? exports : [],
      ),
    ],
  };
}
