/** Which controls play an action, for the lesson and for advice. */

/** @type {NonNullable<import("../shell/game.js").Game["controls"]>} */
export function controls({ kind, place, to }, { seats }) {
  const button = `.rb-dock [data-kind="${kind}"]:not([aria-pressed="true"])`;
  if (place !== undefined) {
    return [`.rb-place:nth-child(${place + 1}):not([data-mark="picked"])`, button];
  }
  return kind === "give" && seats.length > 2
    ? [button, `.rb-others [data-seat="${to}"]`]
    : [button];
}
