/** How a match ends: the move that decided it, a podium whose scores count up, and the awards. */

import { fill, h } from "../../dom.js";
import { portrait } from "../../lib/characters.js";
import { icon } from "../../lib/icons.js";
import { animate, calm, countUp } from "../../lib/motion.js";
import { chip } from "../../lib/seats.js";
import { t, words } from "../../words.js";
import { effects } from "../news/news.js";
import { decidingMove, ranking, standingOf } from "../standing.js";
import { awards } from "./awards.js";

/** @typedef {import("../../game.js").BoardState} State */

const COUNT_MS = 1400;
/** Everyone sees this many awards. Whoever plays at this screen also sees their own. */
const AWARDS_SHOWN = 2;

/** The steps rise from third to first. A screen reader has the totals instead. @param {State} state @param {number[]} ranked */
function podium({ seats, scores, result }, ranked) {
  const steps = ranked.slice(0, 3).map((seat, at) => {
    const won = !!result?.winners.includes(seat);
    const level = ranked.findIndex((other) => scores[other] === scores[seat]);
    const place = won ? 1 : Math.max(level, result?.winners.length ?? 0) + 1;
    const [score, delay] = [h("b"), (2 - at) * 250];
    const name = h("span", {}, chip(seats[seat].colour), h("bdi", {}, seats[seat].name));
    const { bot } = seats[seat];
    const face = bot && portrait(bot);
    const step = h("div", { "data-place": place }, won && icon("crown"), face, name, score);
    countUp(score, 0, scores[seat], { duration: COUNT_MS + delay });
    const rise = [{ transform: "translateY(100%)" }, { transform: "none" }];
    if (!calm()) animate(step, rise, { duration: 700, delay, fill: "backwards" });
    return step;
  });
  return h("div", { class: "podium", "aria-hidden": true }, steps);
}

/**
 * @param {import("../../game.js").Game} game
 * @param {ReturnType<typeof import("../news/moves.js").moveList>} moves
 */
export function ending(game, moves) {
  const [deciding, stand] = [h("p", "deciding"), h("div")];
  const honours = h("ul", { class: "awards", "aria-label": t("sheet.awards") });
  const element = h("div", { class: "ending", hidden: true }, deciding, stand, honours);
  /** How many moves the story was told from. After a reload, they come later than the result. */
  let told = -1;

  /** @param {State} state @param {number[]} ranked */
  function showAwards({ seats, you, shared = [], table }, ranked) {
    const here = [you, ...shared.map(({ seat }) => seat)];
    const own = words(table.game);
    const items = awards(game, moves.all(), seats, ranked)
      .filter(({ seat }, at) => at < AWARDS_SHOWN || here.includes(seat))
      .map(({ seat, key, count }) => {
        const why = t("moves.for", {
          name: seats[seat].name,
          text: own(`award.${key}.for`, { count }),
        });
        const text = h("p", {}, h("b", {}, own(`award.${key}.title`)), " ", why);
        return h("li", { "data-colour": seats[seat].colour }, icon("medal"), text);
      });
    fill(honours, items);
  }

  /** With what it did to the first two. @param {import("../news/news.js").Move} move @param {number[]} ranked */
  function account(move, ranked) {
    const changes = move.changes.map((change, seat) => (ranked.indexOf(seat) < 2 ? change : 0));
    const effect = effects(changes.some(Boolean) ? { ...move, changes } : move);
    return `${moves.writer.forTable({ ...move, changes: [] })} (${effect})`;
  }

  /** @param {State | null} state */
  function show(state) {
    element.hidden = !state?.result?.winners.length;
    if (!state || element.hidden) told = -1;
    if (!state || element.hidden || told === moves.all().length) return;
    const standing = standingOf(game, state);
    const ranked = ranking(standing);
    if (told < 0) fill(stand, podium(state, ranked));
    told = moves.all().length;
    const move = decidingMove(moves.all(), state, standing);
    const text = move && account(move, ranked);
    fill(deciding, text ? [h("b", {}, t("sheet.deciding")), " ", text] : null);
    showAwards(state, ranked);
  }
  return { element, show };
}
