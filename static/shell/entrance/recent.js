/** The home page's tables to resume, and past matches. */

import { h } from "../dom.js";
import { api, GAMES, linkTo, spellCode } from "../net/api.js";
import { forgetTable, visits } from "../net/tokens.js";
import { linkRow, matchPage, pagedList } from "../room/match_list.js";
import { gameName, isolate, list, t } from "../words.js";

const TABLES_SHOWN = 4;

/** @typedef {import("../room/match_list.js").Page} Page */

/** @param {string} key @param {Page} page @param {string} more */
const section = (key, page, more) =>
  h(
    "div",
    "recent",
    page.rows.length > 0 && h("section", {}, h("h2", {}, t(key)), pagedList(page, more)),
  );

/** @param {any} table */
function tableRow({ code, game, title, status, players, here }) {
  const about = `${title ? isolate(title) : gameName(game)} · ${t(`status.${status}`)}`;
  const who = here.length ? t("home.here", { names: list(here) }) : t("home.nobody");
  return linkRow(
    linkTo(`/t/${code}`),
    about,
    title || here.length ? who : `${list(players) || spellCode(code)} · ${who}`,
  );
}

/** @param {import("../net/tokens.js").Visit} visit */
async function look({ code, token }) {
  const [table, here] = await Promise.all([
    api(`tables/${code}`),
    api(`tables/${code}/here`, { token }),
  ]);
  if (table.problem?.code === "unknown_table") forgetTable(code);
  const open = GAMES.includes(table.game) && !table.closed;
  return open ? [tableRow({ ...table, here: here.names ?? [] })] : [];
}

/** @param {import("../net/tokens.js").Visit[]} left @returns {Promise<Page>} */
async function tablePage(left) {
  const rest = left.slice(TABLES_SHOWN);
  const rows = (await Promise.all(left.slice(0, TABLES_SHOWN).map(look))).flat();
  if (!rows.length && rest.length) return tablePage(rest);
  return { rows, next: rest.length ? () => tablePage(rest) : null };
}

/** The two lists, each empty if there is nothing to show. */
export async function recent() {
  const [tables, matches] = await Promise.all([
    tablePage(visits().filter((visit) => !visit.gone)),
    matchPage(visits()),
  ]);
  return {
    tables: section("home.resume", tables, t("home.more")),
    matches: section("home.past", matches, t("standings.more")),
  };
}
