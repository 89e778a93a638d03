/** Which controls play an action, for the lesson and for advice. */

import { spotsOf } from "./aim.js";

/** @type {NonNullable<import("../shell/game.js").Game["controls"]>} */
export function controls(action, state) {
  if (["steal_discard", "stop"].includes(action.kind)) return [`[data-race="${action.kind}"]`];
  if (action.kind === "expire") return [".ar-go"];
  const [spots] = spotsOf(action, state);
  return spots.map((spot, at) => {
    if (spot === "confirm") return ".ar-main";
    const twin = spot.startsWith("hand:") ? `#${at - spots.indexOf(spot)}` : "";
    return `[data-spot="${spot}${twin}"]:not([aria-pressed="true"], [data-picked])`;
  });
}
