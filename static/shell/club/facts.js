/** What a tournament's state says, worked out once for the players' pages and the TV. */

import { language, t } from "../words.js";

/**
 * @typedef {import("../game.js").State} State
 * @typedef {import("../game.js").Tournament} Tournament
 * @typedef {import("../game.js").TableProgress} TableProgress
 *
 * A line of a ranking. `figure` is what it is ranked by, ready to show.
 * @typedef {{member: number, name: string, rank: number | null, figure: string, note?: string}} Line
 *
 * A table of the present round. `progress` is absent until the server has sent it.
 * @typedef {object} Side
 * @property {string} code
 * @property {string} title
 * @property {{member?: number, name: string, score?: number}[]} players
 * @property {TableProgress} [progress]
 */

/** Two sums of shares that are closer than this differ only by rounding. */
const TIE = 1e-6;

/** @param {number} score */
export const scoreText = (score) =>
  score.toLocaleString(language(), { minimumFractionDigits: 2, maximumFractionDigits: 2 });

/** Those with equal scores share a rank. @param {Tournament} tournament @returns {Line[]} */
export const rankingOf = ({ ranking, next }) =>
  ranking.map(({ member, name, score }) => {
    const n = next.findIndex((members) => members.includes(member)) + 1;
    return {
      member,
      name,
      rank: ranking.findIndex((each) => each.score < score + TIE) + 1,
      figure: scoreText(score),
      note: n ? t("club.to_table", { n }) : undefined,
    };
  });

/** Until the first results are in, everyone would be first. @param {Tournament} tournament */
export const hasResults = ({ ranking }) => ranking.some(({ score }) => score > 0);

/** @param {Tournament} tournament @param {TableProgress[]} reports @returns {Side[]} */
export function sidesOf({ tables, ranking }, reports) {
  const names = new Map(ranking.map(({ member, name }) => [member, name]));
  return tables.map(({ code, members }, at) => {
    const progress = reports.find((each) => each.code === code);
    // A seat after the members' is that of a bot, given to someone who would have been alone.
    const length = Math.max(members.length, progress?.scores.length ?? 0);
    const players = Array.from({ length }, (_, seat) => ({
      member: members[seat],
      name: names.get(members[seat]) ?? (seat < members.length ? "…" : t("club.bot")),
      score: progress?.scores[seat],
    }));
    return { code, title: t("club.table", { n: at + 1 }), players, progress };
  });
}

/** @param {Tournament} tournament */
export function stage({ status, round, rounds }) {
  if (status === "over") return t("club.final");
  return t(status === "playing" ? "club.round" : "club.after_round", { round, rounds });
}

/** This viewer, and the companions who play on their device. @param {State} state */
export const membersHere = ({ me, seats, table }) =>
  [...seats, ...table.spectators]
    .filter(({ member, plays_on }) => member === me || (plays_on !== null && plays_on === me))
    .map(({ member }) => member);

/** The code of the side table at which this device plays the present round. @param {State} state */
export function ownTable(state) {
  const here = membersHere(state);
  const isOwn = (/** @type {number} */ member) => here.includes(member);
  return state.table.tournament?.tables.find(({ members }) => members.some(isOwn))?.code;
}
