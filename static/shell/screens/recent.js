/** The home page's tables to resume, and past matches. */

import { h } from "../dom.js";
import { icon } from "../lib/icons.js";
import { api, GAMES, linkTo, PATH, spellCode } from "../net/api.js";
import { forgetTable, visits } from "../net/tokens.js";
import { isolate, language, list, t, words } from "../words.js";

const TABLES_ASKED = 8;
const TABLES_SHOWN = 4;
const MATCHES_SHOWN = 10;

/** @param {object} link @param {string} title @param {string} detail */
const row = (link, title, detail) =>
  h("li", {}, h("a", link, h("span", "caption", title, h("small", {}, detail)), icon("next")));

/** @param {string} key @param {HTMLElement[]} rows */
const section = (key, rows) =>
  rows.length > 0 && h("section", {}, h("h2", {}, t(key)), h("ul", "links", rows));

/** @param {any} table */
function tableRow({ code, game, title, status, players, here }) {
  const about = `${title ? isolate(title) : words(game)("name")} · ${t(`status.${status}`)}`;
  const who = here.length ? t("home.here", { names: list(here) }) : t("home.nobody");
  return row(
    linkTo(`/t/${code}`),
    about,
    title || here.length ? who : `${list(players) || spellCode(code)} · ${who}`,
  );
}

/** @param {any} match */
export function matchRow({ id, code, game, ended_at, players, winners }) {
  const names = list(winners.map((/** @type {number} */ seat) => players[seat]));
  const outcome = names ? t("sheet.winners", { names, count: winners.length }) : t("ending.ended");
  const when = new Date(ended_at).toLocaleString(language(), {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const href = `${PATH}/replay/${id}?table=${code}`;
  return row({ href }, `${words(game)("name")} · ${outcome}`, `${when} · ${list(players)}`);
}

/** @param {import("../net/tokens.js").Visit} visit */
async function look({ code, token, gone }) {
  const [table, past, here] = await Promise.all([
    api(`tables/${code}`),
    api(`tables/${code}/matches`, { token }),
    gone ? null : api(`tables/${code}/here`, { token }),
  ]);
  /** @type {any[]} */
  const matches = past.matches ?? [];
  if (table.problem?.code === "unknown_table" && !matches.length) forgetTable(code);
  return {
    tables: gone || table.problem ? [] : [{ ...table, here: here?.names ?? [] }],
    matches: matches.filter((match) => match.ended_at).map((match) => ({ ...match, code })),
  };
}

/** The two lists, each empty if there is nothing to show. */
export async function recent() {
  const known = (/** @type {any} */ { game }) => GAMES.includes(game);
  const found = await Promise.all(visits().slice(0, TABLES_ASKED).map(look));
  const tables = found.flatMap((each) => each.tables).filter(known);
  const matches = found.flatMap((each) => each.matches).filter(known);
  matches.sort((a, b) => b.ended_at - a.ended_at);
  return {
    tables: h("div", "recent", section("home.resume", tables.slice(0, TABLES_SHOWN).map(tableRow))),
    matches: h(
      "div",
      "recent",
      section("home.past", matches.slice(0, MATCHES_SHOWN).map(matchRow)),
    ),
  };
}
