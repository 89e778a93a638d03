/**
 * The shapes that engine/rainbow/views.py sends.
 *
 * @typedef {{kind: "colour", colour: string, gold: number, power: string | null}} ColourCard
 * @typedef {{kind: "white", face: string, gold: number}} WhiteCard
 * @typedef {ColourCard | WhiteCard} Card
 * @typedef {{pile: number, won: ColourCard[], whites: WhiteCard[], gold: number, running: number}} Holding
 * @typedef {{colour: number, white: number, bonus: number, score: number}} Score
 * @typedef {{round: number, seat: number, card: ColourCard, true: boolean, challenger: number | null}} Claim
 *
 * @typedef {object} Public
 * @property {string} phase
 * @property {number} round
 * @property {number} turn
 * @property {number} active
 * @property {number} target
 * @property {(string | null)[]} line
 * @property {Card | null} card
 * @property {number | null} place
 * @property {boolean} bluffed
 * @property {number[]} believers
 * @property {number | null} challenger
 * @property {boolean | null} right
 * @property {number | null} swapped_with
 * @property {Holding[]} seats
 * @property {{finisher: number, seats: Score[]} | null} sheet
 * @property {Claim[] | null} bluffs
 *
 * @typedef {import("../shell/game.js").BoardState<Public, null, {line: string[], piles: Card[][]}>} State
 * @typedef {import("../shell/game.js").Action} Action
 * @typedef {import("../shell/game.js").Stage} Stage
 */

import { words } from "../shell/words.js";

export const t = words("rainbow");

/** @type {NonNullable<import("../shell/game.js").Game["standing"]>} */
export const standing = (/** @type {State} */ { view }) => ({
  totals: view.public.seats.map(({ running }) => running),
});

/** Places go by letters, since the colours have the numbers. @param {number | null} place */
export const letter = (place) => (place === null ? "" : "ABCDEFG"[place]);

/**
 * The legal action of this kind, with these fields.
 * @param {State} state @param {string} kind @param {Record<string, unknown>} [fields]
 */
export const offered = (state, kind, fields = {}) =>
  state.legal.find(
    (action) => action.kind === kind && Object.keys(fields).every((f) => action[f] === fields[f]),
  );

/** With no bluff to choose instead, tapping a place turns it over at once. @param {State} state */
export const turnsAtOnce = (state) => !!offered(state, "honest") && !offered(state, "bluff");
