/** Who is ahead at this table over many matches, and the list of those matches. */

import { fill, h } from "../dom.js";
import { choice } from "../lib/fields.js";
import { icon } from "../lib/icons.js";
import { explain } from "../lib/problems.js";
import { standingsTable } from "../lib/standings_table.js";
import { api, GAMES } from "../net/api.js";
import { gameName, t } from "../words.js";
import { loadClub } from "./club.js";
import { tidyStandings } from "./dialogs/tidy.js";
import { matchPage, pagedList } from "./match_list.js";

/** @typedef {import("../lib/standings_table.js").Standing} Standing */

/** An evening that runs past midnight is still tonight. */
const DAY_STARTS_AT = 6;

/** When each period began, by this device's calendar. @type {Record<string, (now: Date) => Date>} */
const PERIODS = {
  tonight: (now) => {
    const day = now.getDate() - Number(now.getHours() < DAY_STARTS_AT);
    return new Date(now.getFullYear(), now.getMonth(), day, DAY_STARTS_AT);
  },
  month: (now) => new Date(now.getFullYear(), now.getMonth()),
  ever: () => new Date(0),
};

/** @param {import("./room.js").Room} room */
function pastMatches(room) {
  const list = h("div");
  const element = h("details", {}, h("summary", {}, t("standings.past"), icon("down")), list);
  element.ontoggle = async () => {
    if (!element.open) return;
    const first = await matchPage(`tables/${room.code}/matches`, room.token);
    fill(list, pagedList(first, t("standings.more")));
  };
  return element;
}

/**
 * Hidden until the table has finished a match.
 * @param {import("./room.js").Room} room @param {string} period The one shown first.
 */
export function standings(room, period) {
  let game = "";
  let asked = "";
  const results = h("div", { "aria-live": "polite" });
  const periods = choice(
    { label: t("standings.period") },
    [...(room.state().table.season ? ["season"] : []), ...Object.keys(PERIODS)].map((each) => [
      each,
      t(`standings.${each}`),
    ]),
    (chosen) => {
      period = chosen;
      show(room.state());
    },
  );
  const games = choice(
    { label: t("lobby.game") },
    ["", ...GAMES].map((each) => [each, each ? gameName(each) : t("standings.together")]),
    (chosen) => {
      game = chosen;
      show(room.state());
    },
  );
  const about = h("p", "soft", t("standings.about"));
  const tidy = h("button", { class: "link", hidden: true }, t("tidy.title"));
  const element = h(
    "section",
    "stack standings",
    h("h2", {}, t("standings.title")),
    periods.element,
    games.element,
    results,
    about,
    pastMatches(room),
    tidy,
  );

  /** @param {import("../game.js").State} state */
  async function show({ table, seats, me }) {
    element.hidden = !table.matches;
    periods.show(period);
    games.show(game);
    const names = [...seats, ...table.spectators].map(({ name }) => name);
    const wanted = JSON.stringify([
      table.matches,
      table.owner,
      table.season,
      period,
      game,
      names.sort(),
    ]);
    if (element.hidden || wanted === asked) return;
    asked = wanted;
    about.hidden = period === "season";
    if (period === "season") return showSeason(wanted);
    const query = new URLSearchParams({ game, since: PERIODS[period](new Date()).toISOString() });
    const answer = await api(`tables/${room.code}/standings?${query}`, { token: room.token });
    if (wanted !== asked) return;
    /** @type {Standing[]} */
    const lines = answer.standings ?? [];
    const untidy =
      lines.length > 1 || lines.some((each) => each.merged.length || each.status === "left");
    tidy.hidden = me !== table.owner || !untidy;
    tidy.onclick = () => tidyStandings(room, lines, reload);
    if (answer.problem) {
      asked = "";
      fill(results, h("p", "complaint", explain(answer.problem)));
    } else if (answer.standings.length) fill(results, standingsTable(answer.standings, me));
    else fill(results, h("p", {}, t("standings.none")));
  }

  /** @param {string} wanted */
  async function showSeason(wanted) {
    tidy.hidden = true;
    const content = await loadClub().then(
      (club) => club.seasonStandings(room, game),
      () => h("p", "complaint", t("page_failed")),
    );
    if (wanted === asked) fill(results, content);
  }

  function reload() {
    asked = "";
    show(room.state());
  }
  return { element, show };
}
