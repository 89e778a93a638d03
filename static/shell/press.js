/**
 * What a game's board uses to handle presses. A press keeps the meaning that it had when it began,
 * whatever other players do meanwhile. Each function is documented where it is defined, in `input/`.
 */

export { onDrag } from "./input/drag.js";
export {
  GRACE_MS,
  isKept,
  lostActions,
  mustHoldStill,
  offerAnew,
  tookAPlace,
} from "./input/grace.js";
export { DOUBLE_TAP_MS, lateVersion, onPress, rest } from "./input/presses.js";
