/** Over the TV's board: how a round adds up, or how the match ended. The totals are beside it. */

import { ending } from "../shell/board/moments/ending.js";
import { hasSheet, headline } from "../shell/board/scores.js";
import { fill, h } from "../shell/dom.js";
import { fit } from "./parts.js";

/**
 * @param {import("../shell/game.js").Game} game
 * @param {ReturnType<typeof import("../shell/board/news/moves.js").moveList>} moves
 */
export function sheet(game, moves) {
  const celebration = ending(game, moves);
  const element = h("section", { class: "tv-sheet", hidden: true });
  /** The version whose sheet is shown, or is about to be. @type {number | null} */
  let wanted = null;

  /** @param {import("../shell/game.js").State} state @param {unknown[]} animations It waits for these. */
  async function show(state, animations) {
    const version = hasSheet(state) ? state.version : null;
    if (version === wanted) return;
    wanted = version;
    element.hidden = true;
    await Promise.all(animations);
    if (version === null || version !== wanted) return;
    celebration.show(state);
    const round = () => [h("h2", "sr-only", headline(state)), game.sheet(state)];
    fill(element, h("div", {}, state.result ? celebration.element : round()));
    element.hidden = false;
    fit(element);
  }
  return { element, show };
}
