/** How many matches were played, how they ended, how long they took, which seat won, and where. */

import { fill, h } from "../shell/dom.js";
import { go } from "../shell/net/api.js";
import { gameName, number, percent, t as shell } from "../shell/words.js";
import { bars } from "./charts.js";
import { ask, card, form, select, statusTag, t, when } from "./parts.js";
import { tableRow } from "./tables.js";

const PERIODS = [7, 30, 90, 365];
const LARGEST_SHOWN = 5;

/** @param {string} key @param {HTMLElement[]} rows */
const ranking = (key, rows) =>
  rows.length ? [h("h2", {}, t(`overview.${key}`)), h("ul", "panel rows", rows)] : [];

/** @param {string} key @param {import("./parts.js").Child[]} content */
const figure = (key, ...content) => h("div", "stack", h("h3", {}, t(`overview.${key}`)), content);

/** @param {{players: number, matches: number, wins: number[]}[]} sizes */
function seatWins(sizes) {
  const plot = h("div");
  const usual = sizes.reduce((most, each) => (each.matches > most.matches ? each : most));
  const entries = sizes.map((size, n) => [
    n,
    t("overview.size", { players: size.players, count: size.matches }),
  ]);
  const menu = select(shell("lobby.players"), "size", entries, sizes.indexOf(usual));
  const show = ({ players, matches, wins } = usual) =>
    fill(
      plot,
      bars(
        wins.map((won, n) => [`${n + 1}`, won / matches]),
        percent,
        1 / players,
      ),
    );
  menu.onchange = ({ target }) => show(sizes[/** @type {any} */ (target).value]);
  show();
  return figure("seats", plot, h("p", "soft", t("overview.fair")), menu);
}

/** @param {any} figures @param {number[]} bounds */
function gameCard({ game, statuses, lengths, seats }, bounds) {
  /** @type {[string, number][]} */
  const endings = Object.entries(statuses);
  const total = endings.reduce((sum, [, count]) => sum + count, 0);
  const rows = endings
    .sort((a, b) => b[1] - a[1])
    .map(([status, count]) =>
      h(
        "li",
        {},
        statusTag(status),
        `${number(count)} · ${percent(count / total)}`,
        h("span", { style: { "--fraction": `${(100 * count) / total}%` } }),
      ),
    );
  const spans = [
    ...bounds.map((bound, n) => `${bounds[n - 1] ?? 0}–${bound}`),
    `${bounds.at(-1)}+`,
  ];
  const played = seats.length > 0;
  return card(
    gameName(game),
    h(
      "div",
      "columns",
      figure("completion", h("ul", "fractions", rows)),
      played && figure("lengths", bars(spans.map((span, n) => [span, lengths[n]]))),
      played && seatWins(seats),
    ),
  );
}

/** @param {URLSearchParams} query @returns {Promise<import("./parts.js").Page>} */
export async function overview(query) {
  const days = PERIODS.find((each) => `${each}` === query.get("days")) ?? 30;
  const now = new Date();
  const day = (/** @type {number} */ n) =>
    new Date(now.getFullYear(), now.getMonth(), now.getDate() + 1 - days + n);
  // The server takes each day to last 24 hours, except for those that end at a given midnight.
  const period = new URLSearchParams({ days: `${days}`, since: day(0).toISOString() });
  for (let n = 1; n <= days; n++) {
    if (+day(n) - +day(n - 1) !== 86_400_000) period.append("midnight", day(n).toISOString());
  }
  const [found, largest] = await Promise.all([
    ask(`admin/overview?${period}`),
    ask(`admin/stored-tables?order=size&limit=${LARGEST_SHOWN}`),
  ]);
  /** @type {{per_day: number[], games: any[], busiest: any[]}} */
  const { per_day, games, busiest } = found;
  const busy = busiest.map(({ table, matches }) =>
    tableRow(table, shell("standings.matches", { count: matches })),
  );
  const periods = PERIODS.map((count) => [count, t("overview.days", { count })]);
  const menu = select(t("overview.period"), "days", periods, days);
  const count = per_day.reduce((sum, each) => sum + each);
  return {
    title: t("tab.overview"),
    body: [
      form(
        "beside short",
        t("overview.show"),
        ({ days }) => go(`/admin/overview?days=${days}`),
        menu,
      ),
      card(
        t("overview.per_day"),
        h("p", "soft", t("overview.total", { count })),
        bars(per_day.map((each, n) => [when(day(n), { day: "numeric", month: "short" }), each])),
      ),
      ...ranking("busiest", busy),
      ...games.map((each) => gameCard(each, found.length_bounds_minutes)),
      ...ranking(
        "largest",
        largest.tables.map((/** @type {any} */ table) => tableRow(table)),
      ),
    ],
  };
}
