/** The list of the moves made so far. */

import { fill, h } from "../dom.js";
import { t } from "../words.js";

/** @typedef {import("../game.js").State} State */

export const MOVES_KEPT = 120;

/**
 * The move list, newest first.
 * @param {import("../game.js").Game} game
 * @param {import("../game.js").Audience} audience
 */
export function moveList(game, audience) {
  const element = h("ol", { class: "moves", "data-empty": t("moves.none") });

  /** @param {State} state */
  function add(state) {
    const told = state.events.map((event) => game.describe(event, state, audience)).filter(Boolean);
    const late = state.seats[state.stand_in ?? -1];
    if (late && state.events.length) told.unshift(t("moves.stand_in", { name: late.name }));
    if (told.length) element.prepend(h("li", {}, told.join(" ")));
    element.children[MOVES_KEPT]?.remove();
  }

  /** Starts again from these states, oldest first. @param {State[]} states */
  function reset(states) {
    fill(element);
    states.slice(-MOVES_KEPT).forEach(add);
  }
  return { element, add, reset };
}
