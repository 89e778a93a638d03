/**
 * What a game's board uses to handle presses. A press keeps the meaning that it had when it began,
 * whatever other players do meanwhile. Each function is documented where it is defined, in `input/`.
 */

export { isKept, mustHoldStill, offerAnew } from "./input/grace.js";
export { lateVersion, onPress } from "./input/presses.js";
