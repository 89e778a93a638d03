/** Which controls play an action, for the lesson and for advice. */

import { turnsAtOnce } from "./view.js";

/** @type {NonNullable<import("../shell/game.js").Game["controls"]>} */
export function controls({ kind, place, to }, state) {
  const button = `.rb-dock [data-kind="${kind}"]:not([aria-pressed="true"])`;
  if (place !== undefined) {
    const card = `.rb-place:nth-child(${place + 1}):not([data-mark="picked"])`;
    return turnsAtOnce(state) ? [card] : [card, button];
  }
  return kind === "give" && state.seats.length > 2
    ? [button, `.rb-others [data-seat="${to}"]`]
    : [button];
}
