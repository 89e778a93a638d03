/** The results of a table's people over many matches. The room and the console show them. */

import { h } from "../dom.js";
import { number, t } from "../words.js";

/**
 * @typedef {object} Standing
 * @property {number} member
 * @property {string} name
 * @property {number} matches
 * @property {number} wins
 * @property {number} points
 * @property {Record<string, number>} best
 * @property {{ahead: number, level: number, behind: number}} versus
 * @property {string} status
 * @property {number[]} merged The other members whose results are on this line.
 */

/**
 * Keeps a score such as "1–0" on one line, since a browser may break a line after a dash.
 * @param {string} text
 */
const withWholeScores = (text) =>
  text.split(/(\d+–\d+)/).map((part, at) => (at % 2 ? h("span", "nowrap", part) : part));

/** @param {Standing[]} standings @param {number | null} [me] */
export function standingsTable(standings, me) {
  const head = ["sheet.player", "standings.wins", "standings.points"];
  const rows = standings.map(({ member, name, matches, wins, points, best, versus }) => {
    const scores = Object.values(best);
    const facts = [
      t("standings.matches", { count: matches }),
      // A best score is shown only for a single game, since different games' scores can't be
      // compared.
      scores.length === 1 && t("standings.best", { score: scores[0] }),
      versus.ahead + versus.level + versus.behind > 0 && t("standings.versus", versus),
    ];
    return h(
      "tr",
      { "data-you": member === me },
      h(
        "th",
        { scope: "row" },
        h("bdi", {}, name),
        h("small", {}, withWholeScores(facts.filter(Boolean).join(" · "))),
      ),
      h("td", {}, number(wins)),
      h("td", {}, number(points)),
    );
  });
  const columns = head.map((key) => h("th", { scope: "col" }, t(key)));
  return h("table", "totals", h("thead", {}, h("tr", {}, columns)), h("tbody", {}, rows));
}
