/** The home page's tables to resume, and past matches. */

import { fill, h } from "../dom.js";
import { icon } from "../lib/icons.js";
import { api, GAMES, linkTo, PATH, spellCode } from "../net/api.js";
import { forgetTable, visits } from "../net/tokens.js";
import { language, list, t, words } from "../words.js";

const TABLES_ASKED = 8;
const TABLES_SHOWN = 4;
const MATCHES_SHOWN = 10;

/** @param {object} link @param {string} game @param {string} fact @param {string} detail */
const row = (link, game, fact, detail) =>
  h(
    "li",
    {},
    h(
      "a",
      link,
      h("span", "caption", `${words(game)("name")} · ${fact}`, h("small", {}, detail)),
      icon("next"),
    ),
  );

/** @param {string} key @param {HTMLElement[]} rows */
const section = (key, rows) =>
  rows.length > 0 && h("section", {}, h("h2", {}, t(key)), h("ul", "links", rows));

/** @param {any} table */
const tableRow = ({ code, game, status, players }) =>
  row(linkTo(`/t/${code}`), game, t(`status.${status}`), list(players) || spellCode(code));

/** @param {any} match */
function matchRow({ id, code, game, ended_at, players, winners }) {
  const names = list(winners.map((/** @type {number} */ seat) => players[seat]));
  const outcome = names ? t("sheet.winners", { names, count: winners.length }) : t("ending.ended");
  const when = new Date(ended_at).toLocaleString(language(), {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const href = `${PATH}/replay/${id}?table=${code}`;
  return row({ href }, game, outcome, `${when} · ${list(players)}`);
}

/** @param {import("../net/tokens.js").Visit} visit */
async function look({ code, token, gone }) {
  const [table, past] = await Promise.all([
    api(`tables/${code}`),
    api(`tables/${code}/matches`, { token }),
  ]);
  /** @type {any[]} */
  const matches = past.matches ?? [];
  if (table.problem?.code === "unknown_table" && !matches.length) forgetTable(code);
  return {
    tables: gone || table.problem ? [] : [table],
    matches: matches.filter((match) => match.ended_at).map((match) => ({ ...match, code })),
  };
}

/** Fills in when the answers come. It is last on the page, so nothing moves. */
export function recent() {
  const element = h("div", "recent");
  const known = (/** @type {any} */ { game }) => GAMES.includes(game);
  Promise.all(visits().slice(0, TABLES_ASKED).map(look)).then((found) => {
    const tables = found.flatMap((each) => each.tables).filter(known);
    const matches = found.flatMap((each) => each.matches).filter(known);
    matches.sort((a, b) => +new Date(b.ended_at) - +new Date(a.ended_at));
    fill(
      element,
      section("home.resume", tables.slice(0, TABLES_SHOWN).map(tableRow)),
      section("home.past", matches.slice(0, MATCHES_SHOWN).map(matchRow)),
    );
  });
  return element;
}
