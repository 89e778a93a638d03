/** ARNE's big moments, and what earns an award. */

import { t } from "./view.js";

/** @typedef {import("../shell/game.js").Game} Game */

const HUGE_POINTS = 2000;

/** @type {Record<string, "steal" | "crash" | "lock" | "chairs">} */
export const BEATS = {
  stole_discard: "steal",
  stole_stack: "steal",
  crashed: "crash",
  locked: "lock",
  changed_chairs: "chairs",
};

/** @type {NonNullable<Game["beat"]>} */
export function beat({ events }) {
  const event = events.find(({ kind }) => kind in BEATS);
  if (!event) return null;
  const sound = BEATS[event.kind];
  return { title: t(`beat.${sound}`), sound, seat: event.seat, huge: HUGE_POINTS };
}

/** @type {Record<string, string>} */
const AWARDS = {
  stole_discard: "thief",
  stole_stack: "thief",
  crashed: "wrecker",
  locked: "locksmith",
  laid: "builder",
  disguised: "builder",
};

/** @type {NonNullable<Game["merits"]>} */
export function merits({ kind, seat, owner }) {
  /** @type {[string, number][]} */
  const own = kind in AWARDS ? [[AWARDS[kind], seat]] : [];
  const attack = ["stole_stack", "crashed"].includes(kind) && owner !== seat;
  return attack ? [...own, ["target", owner]] : own;
}
