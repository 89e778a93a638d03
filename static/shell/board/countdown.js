/** The ring that shows how much of a timer is left. */

import { svg } from "../dom.js";

/**
 * A ring that drains with a state's timer. It fills its box, in `currentColor`, and is hidden while
 * there is no limit. It counts from the frame's arrival, so a wrong clock on the device doesn't
 * matter.
 */
export function ring() {
  const circle = '<circle cx="18" cy="18" r="16" pathLength="1"/>';
  const element = svg("0 0 36 36", circle + circle, "ring");
  const arc = element.children[1];
  /** @type {Animation | undefined} */
  let draining;

  /** @param {Pick<import("../game.js").BoardState, "timer" | "received">} state */
  function show({ timer, received = performance.now() }) {
    draining?.cancel();
    const [duration, left] = [timer?.total_ms, timer?.left_ms];
    const idle = !duration || left == null;
    element.classList.toggle("idle", idle);
    if (idle) return;
    // In steps, so that a long turn does not have a phone paint sixty times a second.
    const easing = "steps(120)";
    draining = arc.animate({ strokeDashoffset: [0, -1] }, { duration, easing, fill: "both" });
    draining.currentTime = duration - left + performance.now() - received;
  }
  element.classList.add("idle");
  return { element, show };
}
