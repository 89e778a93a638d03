/** The shapes that engine/arne/views.py sends. */

import { words } from "../shell/words.js";

/**
 * @typedef {{id: number, card: string, chameleon?: true, tripled?: true, crashed?: true,
 *   locked?: true, cancelled?: true, points?: number, factor?: number}} Stack
 * @typedef {{colour: string, owner: number, stacks: Stack[], points: number, factor: number,
 *   score: number}} Row
 *
 * @typedef {object} Public
 * @property {"standard" | "minimum"} variant
 * @property {number} round
 * @property {number} rounds
 * @property {"turn" | "answer" | "window" | "last_lap" | "scores"} phase
 * @property {number} active
 * @property {number | null} mover
 * @property {number} direction
 * @property {number[]} owed
 * @property {{opponent: number, colour: string | null} | null} ask
 * @property {Row[]} rows
 * @property {number[]} hands
 * @property {number} draw_pile
 * @property {boolean} last_chance
 * @property {string[]} discards
 *
 * @typedef {{hand: string[], no_white: string | null, no_black: string | null,
 *   idle: Record<string, string>}} Private
 * @typedef {{hands: string[][], draw_pile: string[]}} FaceUp
 * @typedef {import("../shell/game.js").BoardState<Public, Private, FaceUp>} State
 * @typedef {import("../shell/game.js").Action} Action
 */

export const t = words("arne");

/** The events that open every turn, and that no player chose. */
export const ROUTINE = ["turn_started", "drew"];
/** After these, a hand is not the one that was being played from. */
export const DEALS = ["passed_hands", "round_started"];

/** Finished rounds, plus the row that each seat holds now. @type {NonNullable<import("../shell/game.js").Game["standing"]>} */
export function standing(/** @type {State} */ { scores, view: { public: table } }) {
  const totals = [...scores];
  if (table.phase !== "scores") for (const row of table.rows) totals[row.owner] += row.score;
  const colours = scores.map((_, seat) => table.rows.find((row) => row.owner === seat)?.colour);
  return { totals, fewest: table.variant === "minimum", colours };
}

/** The colour that a seat holds now. @param {State} state @param {number | null} seat */
export const colourOf = (state, seat) =>
  state.view.public.rows.find((row) => row.owner === seat)?.colour;
