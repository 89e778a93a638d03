/** Under the status line: the last thing that happened to me, and who is winning. */

import { fill, h, set, write } from "../../dom.js";
import { icon } from "../../lib/icons.js";
import { animate } from "../../lib/motion.js";
import { number, t } from "../../words.js";
import { leaders, ranking, standingOf } from "../standing.js";

/** @typedef {import("../../game.js").BoardState} State */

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
  let shown = -1;

  /** @param {State} state */
  function show(state) {
    const standing = standingOf(game, state);
    const [last] = moves.latest(state.you === null ? "forTable" : "forMe", 1);
    const gain = (last?.move.changes[state.you ?? -1] ?? 0) * (standing.fewest ? -1 : 1);
    write(news, last?.text ?? t(state.you === null ? "moves.none" : "strip.nothing"));
    set(element, { "data-tone": !last ? "none" : gain < 0 ? "bad" : gain > 0 ? "good" : null });
    fill(scores, scoreLines(state, standing));
    if (last && gain && last.move.version !== shown) {
      animate(element, [{ backgroundColor: "#ffffff38", offset: 0 }], { duration: 1200 });
    }
    shown = last?.move.version ?? -1;
  }
  return { element, show };
}
