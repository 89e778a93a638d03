/** Under the status line: what has happened to me, and who is winning. */

import { fill, h, set, write } from "../../dom.js";
import { icon } from "../../lib/icons.js";
import { number, t } from "../../words.js";
import { decidingMove, leaders, ranking, standingOf } from "../standing.js";
import { weightiest } from "./news.js";

/** @typedef {import("../../game.js").BoardState} State */

/** How many of the moves that concern me are weighed against each other. */
const RECENT = 8;

/**
 * Two scores: the leader's and mine or, if I lead, mine and the runner-up's.
 * @param {State} state @param {import("../../game.js").Standing} standing
 */
function scoreLines({ seats, you }, standing) {
  const best = leaders(standing);
  if (!best.length) return h("span", "soft", t("strip.level"));
  const order = ranking(standing);
  const first = you !== null && best.includes(you) ? you : order[0];
  const second = you !== null && you !== first ? you : order.filter((seat) => seat !== first)[0];
  return [first, second].map((seat) =>
    h(
      "span",
      { "data-leads": best.includes(seat) },
      best.includes(seat) && [icon("crown"), h("span", "sr-only", t("strip.leads"))],
      h("bdi", {}, seat === you ? t("strip.you") : seats[seat].name),
      h("b", {}, number(standing.totals[seat])),
    ),
  );
}

/**
 * @param {import("../../game.js").Game} game
 * @param {ReturnType<typeof import("./moves.js").moveList>} moves
 * @param {() => void} showMoves
 */
export function strip(game, moves, showMoves) {
  const news = h("span", "strip-news");
  const scores = h("span", "strip-scores");
  const label = h("span", "sr-only", t("moves.title"));
  const element = h("button", { class: "strip", onclick: showMoves }, news, scores, label);

  /**
   * The costliest thing that others have done to me since my own last move. Without one, it is that
   * move, until play has moved on to someone else.
   * @param {number} you
   */
  function myNews(you) {
    const recent = moves.latest("forMe", RECENT).map(({ move }) => move);
    const own = recent.findIndex(
      ({ events, bots }) => events[0]?.seat === you && !bots.includes(you),
    );
    if (own !== 0) return weightiest(recent.slice(0, own < 0 ? RECENT : own).reverse());
    const since = moves.all().slice(moves.all().indexOf(recent[0]) + 1);
    return since.some(({ events }) => events[0]?.seat !== you) ? undefined : recent[0];
  }

  /** @param {State} state */
  function show(state) {
    const { you } = state;
    const standing = standingOf(game, state);
    const move =
      decidingMove(moves.all(), state, standing) ??
      (you === null ? moves.latest("forTable", 1)[0]?.move : myNews(you));
    const gain = (move?.changes[you ?? -1] ?? 0) * (standing.fewest ? -1 : 1);
    write(news, move ? moves.writer.forMe(move) || moves.writer.forTable(move) : "");
    set(element, { "data-tone": gain < 0 ? "bad" : gain > 0 ? "good" : null });
    fill(scores, scoreLines(state, standing));
  }
  return { element, show };
}
