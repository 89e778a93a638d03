/** The list of past matches, fetched a page at a time. The standings and the home page show it. */

import { h } from "../dom.js";
import { icon } from "../lib/icons.js";
import { showProblem } from "../lib/problems.js";
import { api, GAMES, PATH } from "../net/api.js";
import { gameName, language, list, t } from "../words.js";

const MATCHES_SHOWN = 10;

/** @param {object} link @param {string} title @param {string} detail */
const linkRow = (link, title, detail) =>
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
    if (problem) showProblem(problem);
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

/** @param {any} match */
function matchRow({ id, game, started_at, players, winners }) {
  const names = list(winners.map((/** @type {number} */ seat) => players[seat]));
  const outcome = names ? t("sheet.winners", { names, count: winners.length }) : t("ending.ended");
  const when = new Date(started_at).toLocaleString(language(), {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const href = `${PATH}/replay/${id}`;
  return linkRow({ href }, `${gameName(game)} · ${outcome}`, `${when} · ${list(players)}`);
}

/**
 * The matches that have ended, newest first.
 * @param {string} route One that lists matches. @param {string} [token] @param {string} [after]
 * @returns {Promise<Page>}
 */
export async function matchPage(route, token, after) {
  const query = new URLSearchParams({ limit: `${MATCHES_SHOWN}`, ...(after && { after }) });
  const answer = await api(`${route}?${query}`, { token });
  const { problem } = answer;
  if (problem) return { rows: [], next: () => matchPage(route, token, after), problem };
  const page = matchRows(route, answer, token);
  return !page.rows.length && page.next ? page.next() : page;
}

/** @param {string} route @param {Record<string, any>} answer That route's. @param {string} [token] @returns {Page} */
export function matchRows(route, { matches, next }, token) {
  const rows = matches
    .filter((/** @type {any} */ match) => match.ended_at && GAMES.includes(match.game))
    .map(matchRow);
  return { rows, next: next && (() => matchPage(route, token, next)) };
}
