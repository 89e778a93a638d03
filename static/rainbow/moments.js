/** Rainbow's big moments, and what earns an award. None of them points at a place (R18). */

import { t } from "./view.js";

/** @typedef {import("../shell/game.js").Game} Game */

const HUGE_GOLD = 8;

/** @param {import("./view.js").State} state @returns {import("../shell/game.js").Beat | null} */
export function beat({ events, view: { public: view } }) {
  const taken = events.find(({ kind }) => kind === "collected");
  if (taken)
    return { title: t("beat.cauldron"), sound: "steal", seat: taken.seat, huge: HUGE_GOLD };
  const challenge = events.find(({ kind }) => kind === "challenged");
  if (!challenge) return null;
  const { seat, claimant } = challenge;
  const [payer, payee] = view.right ? [seat, claimant] : [claimant, seat];
  const gold = view.seats[payer].won.at(-1)?.gold ?? 0;
  const coming = view.seats.map((_, each) => (each === payer ? -gold : each === payee ? gold : 0));
  const title = t(view.right ? "beat.true" : "beat.caught");
  return { title, sound: view.right ? "good" : "caught", seat: payee, huge: HUGE_GOLD, coming };
}

/** @type {NonNullable<Game["merits"]>} */
export function merits({ kind, seat, unchallenged }) {
  if (kind === "won") return [[unchallenged ? "poker" : "memory", seat]];
  if (kind === "challenged") return [["detective", seat]];
  return kind === "missed" ? [["explorer", seat]] : [];
}
