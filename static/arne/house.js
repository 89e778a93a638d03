/** The deck that house rules change. A test holds these counts to engine/arne/cards.py. */

export const USUAL_HAND = 8;

/** Copies for 2 players, for 3 or 4, and for 5 or 6. @type {Record<string, number[]>} */
const COPIES = {
  triple: [2, 3, 5],
  take_one: [2, 3, 5],
  ask_colour: [2, 3, 5],
  ask_black: [1, 2, 3],
  draw_three: [2, 2, 4],
  pass_hands: [2, 2, 4],
  change_chairs: [1, 1, 2],
  chameleon: [3, 6, 9],
  thief: [4, 7, 11],
  crash: [3, 5, 8],
  lock: [2, 4, 6],
  stop: [2, 4, 6],
  reverse: [0, 2, 2],
};
const FIRST_GAME = ["take_one", "ask_colour", "draw_three", "thief", "crash", "lock"];

const ACTION_CARDS = Object.keys(COPIES);

/** @param {Record<string, any>} options @param {string} card */
const isUsual = ({ first_game }, card) => !first_game || FIRST_GAME.includes(card);

/** Of each action card, without house rules. @param {Record<string, any>} options @param {number} players */
export const usualCopies = (options, players) =>
  Object.fromEntries(
    ACTION_CARDS.map((card) => [
      card,
      isUsual(options, card) ? COPIES[card][(players - 1) >> 1] : 0,
    ]),
  );

/** Whether these options take an action card out of the game. @param {Record<string, any>} options @param {string} card */
export const leftOut = (options, card) =>
  card in COPIES && !(options.deck?.[card] ?? isUsual(options, card));
