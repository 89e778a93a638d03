/** The home page's tables to resume, and past matches. */

import { h } from "../dom.js";
import { icon } from "../lib/icons.js";
import { toast } from "../lib/overlays.js";
import { explain } from "../lib/problems.js";
import { api, GAMES, linkTo, PATH, spellCode } from "../net/api.js";
import { forgetTable, visits } from "../net/tokens.js";
import { gameName, isolate, language, list, t } from "../words.js";

const TABLES_SHOWN = 4;
const MATCHES_SHOWN = 10;

/** @param {object} link @param {string} title @param {string} detail */
const row = (link, title, detail) =>
  h("li", {}, h("a", link, h("span", "caption", title, h("small", {}, detail)), icon("next")));

/**
 * @typedef {object} Page
 * @property {HTMLElement[]} rows
 * @property {(() => Promise<Page>) | null} next
 * @property {import("../game.js").Problem} [problem]
 */

/** A list, with a button that lengthens it for as long as there is more. @param {Page} first @param {string} label */
export function pagedList(first, label) {
  const links = h("ul", "links");
  const more = h("button", "link", label);

  /** @param {Page} page */
  function add({ rows, next, problem }) {
    if (problem) toast(explain(problem), { kind: "bad" });
    links.append(...rows);
    more.hidden = !next;
    more.onclick = async () => {
      more.onclick = null;
      const page = await /** @type {() => Promise<Page>} */ (next)();
      add(page);
      page.rows[0]?.querySelector("a")?.focus();
    };
  }
  add(first);
  return [links, more];
}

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
  return row(
    linkTo(`/t/${code}`),
    about,
    title || here.length ? who : `${list(players) || spellCode(code)} · ${who}`,
  );
}

/** @param {any} match */
function matchRow({ id, game, started_at, players, winners }) {
  const names = list(winners.map((/** @type {number} */ seat) => players[seat]));
  const outcome = names ? t("sheet.winners", { names, count: winners.length }) : t("ending.ended");
  const when = new Date(started_at).toLocaleString(language(), {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const href = `${PATH}/replay/${id}`;
  return row({ href }, `${gameName(game)} · ${outcome}`, `${when} · ${list(players)}`);
}

/**
 * The matches that have ended at these tables, newest first.
 * @param {{code: string, token: string}[]} held @param {string} [after]
 * @returns {Promise<Page>}
 */
export async function matchPage(held, after) {
  if (!held.length) return { rows: [], next: null };
  const query = new URLSearchParams({ limit: `${MATCHES_SHOWN}`, ...(after && { after }) });
  const body = { tables: held.map(({ code, token }) => ({ code, token })) };
  const { matches, next, problem } = await api(`my/matches?${query}`, { body });
  if (problem) return { rows: [], next: () => matchPage(held, after), problem };
  const rows = matches
    .filter((/** @type {any} */ match) => match.ended_at && GAMES.includes(match.game))
    .map(matchRow);
  if (!rows.length && next) return matchPage(held, next);
  return { rows, next: next && (() => matchPage(held, next)) };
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
