/** A tournament on a TV: who sits where with the live scores, the ranking, and the podium. */

import { hasResults, rankingOf, sidesOf, stage } from "../shell/club/facts.js";
import { championText, podium, rankingList } from "../shell/club/ranking.js";
import { fill, h, set, write } from "../shell/dom.js";
import { logo } from "../shell/lib/layout.js";
import { tableQr } from "../shell/lib/links.js";
import { spellCode } from "../shell/net/api.js";
import { number, t as shell } from "../shell/words.js";
import { fit, nextMeeting } from "./parts.js";

/**
 * @typedef {import("../shell/game.js").State} State
 * @typedef {import("../shell/game.js").Tournament} Tournament
 */

/** What does not fit on the screen is shown a page at a time, each for this long. */
const PAGE_MS = 8000;
/** The lines of text that fit under each other. */
const LINES = 14;
/** A ranking this short has room for larger print. */
const FEW_LINES = 10;
/** The same as LINES, in the smaller print of the tables. */
const TABLE_LINES = 21;
const COLUMNS = 3;

/** @param {import("./main.js").Paired} paired @param {() => import("../shell/game.js").TableProgress[]} progress */
export function tournament({ code }, progress) {
  const title = h("h1", { dir: "auto" });
  const meeting = h("p", "tv-meeting");
  const bar = h("section", "tv-bar", logo(), title, meeting);
  const [tables, steps] = [h("section", "tv-tables"), h("section", "tv-podium")];
  const ranking = h("section", "tv-ranking");
  const spelt = h("p", { translate: "no" }, spellCode(code));
  const wayIn = h(
    "section",
    "tv-late",
    tableQr(code),
    h("div", {}, h("b", {}, shell("invite.scan")), spelt),
  );
  const element = h("main", "tv tv-tournament", bar, tables, steps, ranking, wayIn);
  /** @type {State | undefined} */
  let state;
  let turns = 0;
  let crowned = "";

  /** The items whose turn it is, and "2 / 3" if there are more. @template T @param {T[]} all @param {number} most */
  function page(all, most) {
    const pages = Math.max(Math.ceil(all.length / most), 1);
    const [at, size] = [turns % pages, Math.ceil(all.length / pages)];
    const folio = pages > 1 && h("small", {}, ` ${at + 1} / ${pages}`);
    return { items: all.slice(at * size, (at + 1) * size), folio };
  }

  /** @param {Tournament} now */
  function showTables(now) {
    const sides = sidesOf(now, progress());
    const tallest = Math.max(...sides.map(({ players }) => players.length)) + 2;
    const { items, folio } = page(sides, COLUMNS * Math.floor(TABLE_LINES / tallest));
    const cards = items.map(({ title, players, progress }) => {
      const heading = h(
        "h3",
        {},
        title,
        progress?.over && h("small", {}, ` ${shell("club.finished")}`),
      );
      const lines = players.map(({ name, score }) =>
        h("li", {}, h("bdi", {}, name), score !== undefined && h("b", {}, number(score))),
      );
      return h("div", {}, heading, h("ul", "scores", lines));
    });
    fill(
      tables,
      h("h2", {}, shell("club.tables"), folio),
      h("div", { class: "cards", "data-few": sides.length <= COLUMNS }, cards),
    );
  }

  /** @param {Tournament} now @param {number} columns */
  function showRanking(now, columns) {
    const { items, folio } = page(rankingOf(now), LINES * columns);
    const list = rankingList(items);
    const rows = Math.ceil(items.length / Math.ceil(items.length / LINES));
    set(list, { "data-few": now.ranking.length <= FEW_LINES, style: { "--rows": rows } });
    fill(ranking, h("h2", {}, shell("club.ranking"), folio), list);
  }

  /** It is built only when it changes, so that its steps rise once. @param {Tournament} now */
  function showPodium(now) {
    const lines = rankingOf(now);
    if (crowned === JSON.stringify(lines)) return;
    crowned = JSON.stringify(lines);
    if (hasResults(now)) fill(steps, h("h2", {}, championText(lines)), podium(lines));
    else fill(steps, h("h2", {}, shell("club.no_results")));
  }

  /** @param {State} next */
  function show(next) {
    state = next;
    const { tournament: now, title: name, locked } = next.table;
    if (!now) return;
    const { status, paused } = now;
    write(title, [name, stage(now), paused && shell("club.paused")].filter(Boolean).join(" · "));
    set(element, { "data-status": status });
    fill(meeting, status === "over" && nextMeeting(next.table));
    tables.hidden = status !== "playing";
    steps.hidden = status !== "over";
    ranking.hidden = !hasResults(now);
    wayIn.hidden = locked || status === "over";
    if (!tables.hidden) showTables(now);
    if (!steps.hidden) showPodium(now);
    if (!ranking.hidden) showRanking(now, status === "between" ? COLUMNS : 1);
    [bar, tables, steps, ranking, wayIn].forEach(fit);
  }

  const turning = setInterval(() => {
    turns++;
    if (state) show(state);
  }, PAGE_MS);
  return { element, show, close: () => clearInterval(turning) };
}
