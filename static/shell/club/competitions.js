/** Seasons and past tournaments: their list, a page for each, and starting a season. */

import { fill, h } from "../dom.js";
import { textField } from "../lib/fields.js";
import { icon } from "../lib/icons.js";
import { dialog } from "../lib/overlays.js";
import { explain, showProblem } from "../lib/problems.js";
import { api, download } from "../net/api.js";
import { gameName, locale, percent, t } from "../words.js";
import { membersHere, scoreText } from "./facts.js";
import { championsNamed, championText, podium, rankingList } from "./ranking.js";

/**
 * @typedef {import("../room/room.js").Room} Room
 * @typedef {"season" | "tournament"} Kind
 *
 * @typedef {object} Competition
 * @property {number} n
 * @property {string} title
 * @property {string | null} game
 * @property {number} started_at
 * @property {number | null} ended_at
 * @property {number} matches
 * @property {string[]} champions
 *
 * @typedef {import("../lib/standings_table.js").Standing
 *   & {rank: number | null, share: number, score: number}} Standing
 */

/** @param {import("../game.js").Problem} problem */
const complaint = (problem) => h("p", "complaint", explain(problem));

/** @param {Room} room */
const fetchAll = ({ code, token }) => api(`tables/${code}/competitions`, { token });

/** @param {Competition} competition */
const titleOf = ({ title, n, game }) =>
  title || t("club.nth_tournament", { n, game: gameName(`${game}`) });

/** @param {Competition} competition */
function summary({ started_at, ended_at, matches }) {
  const dates = new Intl.DateTimeFormat(locale(), { dateStyle: "medium" });
  const when = ended_at
    ? dates.formatRange(started_at, Math.max(started_at, ended_at))
    : t("season.since", { date: dates.format(started_at) });
  return `${when} · ${t("standings.matches", { count: matches })}`;
}

/** Who won it. One that goes on has no champion yet. @param {Competition} competition */
const outcome = ({ ended_at, champions }) =>
  ended_at && champions.length ? championsNamed(champions) : "";

/** @param {Room} room @param {URLSearchParams} query @param {string} title */
async function saveCsv({ code, token }, query, title) {
  // Where numbers have a decimal comma, spreadsheets expect semicolons.
  const separator = (0.5).toLocaleString().includes(",") ? ";" : ",";
  const route = `tables/${code}/standings.csv?${query}&${new URLSearchParams({ separator })}`;
  const problem = await download(route, `${title}.csv`, token);
  if (problem) showProblem(problem);
}

/**
 * One season's or tournament's standings.
 * @param {Room} room @param {Kind} kind @param {Competition} competition @param {string} [game]
 */
async function results(room, kind, competition, game = "") {
  const query = new URLSearchParams({ [kind]: `${competition.n}`, game });
  const answer = await api(`tables/${room.code}/standings?${query}`, { token: room.token });
  if (answer.problem) return [complaint(answer.problem)];
  /** @type {Standing[]} */
  const standings = answer.standings;
  if (!standings.length) return [h("p", {}, t("standings.none"))];
  const lines = standings.map(({ member, name, rank, share, score, matches, wins }) => ({
    member,
    name,
    rank,
    figure: kind === "season" ? percent(share) : scoreText(score),
    note: `${t("standings.matches", { count: matches })} · ${t("wins", { count: wins })}`,
  }));
  const ranked = lines.filter(({ rank }) => rank !== null);
  const unranked = lines.filter(({ rank }) => rank === null);
  const own = membersHere(room.state());
  const won = !!outcome(competition);
  const save = () => saveCsv(room, query, titleOf(competition));
  return [
    won && h("h3", "champion", championText(ranked, own)),
    won && podium(ranked),
    ranked.length > 0 && rankingList(ranked, own),
    unranked.length > 0 && h("h3", {}, t("season.unranked")),
    unranked.length > 0 && rankingList(unranked, own),
    h("p", "soft", t(kind === "season" ? "season.about" : "club.about_score")),
    h("button", { class: "button", onclick: save }, t("season.csv")),
  ];
}

/** The present season's standings. @param {Room} room @param {string} game Or "" for all games. */
export async function seasonStandings(room, game) {
  const { problem, seasons } = await fetchAll(room);
  if (problem) return complaint(problem);
  const heading = h("h3", { dir: "auto" }, seasons[0].title);
  return h("div", "stack", heading, await results(room, "season", seasons[0], game));
}

/** @param {Room} room @param {Kind} kind @param {Competition} competition */
async function showCompetition(room, kind, competition) {
  const body = h("div", "stack");
  dialog(titleOf(competition), h("p", "soft", summary(competition)), body);
  fill(body, await results(room, kind, competition));
}

/** @param {Room} room @param {() => void} started */
function startSeason(room, started) {
  const { season } = room.state().table;
  const { element, input } = textField(t("season.name"), { required: true });
  const form = h(
    "form",
    "stack",
    element,
    h("p", "soft", t("season.about")),
    season !== null && h("p", "note", t("season.ends", { title: season })),
    h("button", { class: "button primary", type: "submit" }, t("season.start")),
  );
  const asking = dialog(t("season.new"), form);
  input.focus();
  form.onsubmit = async (event) => {
    event.preventDefault();
    if ((await room.send({ type: "new_season", title: input.value })).type === "refused") return;
    asking.close();
    started();
  };
}

/** @param {Room} room */
export function showCompetitions(room) {
  const lists = h("div", "stack");
  const { me, table } = room.state();
  const start = h(
    "button",
    { class: "button", onclick: () => startSeason(room, load) },
    t("season.new"),
  );
  dialog(t("season.all"), me === table.owner && start, lists);

  /** @param {Kind} kind @param {Competition[]} found */
  function section(kind, found) {
    const rows = found.map((each) => {
      const details = [outcome(each), summary(each)].map((text) => h("small", {}, text));
      const caption = h("span", "caption", h("bdi", {}, titleOf(each)), details);
      const onclick = () => showCompetition(room, kind, each);
      return h("button", { class: "button", onclick }, caption, icon("next"));
    });
    const heading = h("h3", {}, t(`season.${kind}s`));
    return rows.length > 0 && h("section", "stack competitions", heading, rows);
  }

  async function load() {
    const { problem, seasons, tournaments } = await fetchAll(room);
    if (problem) fill(lists, complaint(problem));
    else if (!seasons.length && !tournaments.length) fill(lists, h("p", "soft", t("season.about")));
    else fill(lists, section("season", seasons), section("tournament", tournaments));
  }
  load();
}
