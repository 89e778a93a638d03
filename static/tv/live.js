/** A match on a TV: the game's own board, and around it in large print what matters from a sofa. */

import { ring } from "../shell/board/countdown.js";
import { beats } from "../shell/board/moments/beats.js";
import { moveList } from "../shell/board/news/moves.js";
import { moveTo } from "../shell/board/news/news.js";
import { hasSheet, headline } from "../shell/board/scores.js";
import { leaders, standingOf } from "../shell/board/standing.js";
import { fill, h, write } from "../shell/dom.js";
import { api } from "../shell/net/api.js";
import { t as shell } from "../shell/words.js";
import { fit } from "./parts.js";
import { playerLine } from "./players.js";
import { sheet } from "./sheet.js";

/** @typedef {import("../shell/game.js").State} State */

const NEWS_LINES = 2;

/** @param {import("./main.js").Paired} paired @param {import("../shell/game.js").Game} game */
export function live({ code, token }, game) {
  const timer = ring();
  const status = h("h1");
  const moves = moveList(game, "list");
  const bar = h("section", "tv-bar", h("div", "clock", timer.element), status);
  const players = h("section", "tv-side");
  const news = h("section", { class: "tv-news", "aria-live": "polite" });
  const passing = h("div", { class: "passing", "aria-hidden": true });
  const scores = sheet(game, moves);
  /** @type {State | undefined} */
  let state;
  let said = "";

  /** @param {number} count */
  const latest = (count) => moves.latest("forTable", count).map(({ text }) => text);
  const board = game.board({
    act: async () => ({ type: "refused", code: "not_seated" }),
    status(text) {
      said = text;
      showStatus();
    },
    toast() {},
    hint() {},
    news: () => [],
    replay: false,
  });
  const felt = h("div", { class: "board", inert: true }, board.element);
  const stage = h("div", "stage", felt, scores.element);
  const moments = beats(game, felt, () => passing);

  function showStatus() {
    if (!state) return;
    const stopped = state.paused === "host" || state.paused === "asleep";
    const instead = stopped ? shell(`paused.${state.paused}`) : hasSheet(state) && headline(state);
    write(status, instead || said);
    fit(bar);
  }

  function showNews() {
    const lines = latest(state?.result ? 0 : NEWS_LINES).map((text) => h("p", {}, text));
    fill(news, lines);
    fit(news);
  }

  /** After connecting in the middle of a match. */
  async function fetchMoves() {
    const answer = await api(`tables/${code}/moves`, { token });
    if (!state || answer.match !== state.match) return;
    moves.fillFrom(answer.moves, state);
    showNews();
  }

  /** @param {State} next */
  function show(next) {
    const { version, events, seats } = next;
    const standing = standingOf(game, next);
    const move = events.length ? moves.add(moveTo(game, state, next)) : null;
    if (!move && version > (state?.version ?? 0)) fetchMoves();
    state = next;
    timer.show(next);
    const animations = board.show(moves.withBotMoves(next));
    scores.show(next, [animations, move && moments.show(move, next).finished]);
    const best = leaders(standing);
    const lines = seats.map((seat, at) => {
      const asNow = { ...seat, colour: (!next.result && standing.colours?.[at]) || seat.colour };
      return playerLine(asNow, standing.totals[at], best.includes(at), next.timer?.mover === at);
    });
    const rule = standing.fewest && h("p", "soft", shell("sheet.fewest"));
    fill(players, h("ul", "tv-players", lines), rule);
    fit(players);
    showStatus();
    showNews();
  }

  const element = h("main", "tv tv-live", bar, stage, players, news, passing);
  return { element, show, close: () => board.close?.() };
}
