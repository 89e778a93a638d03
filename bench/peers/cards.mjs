// The deal of the card game, as in ../cards.py.
const SUITS = ["clubs", "diamonds", "hearts", "spades"];
export const PLAYS_SHOWN = 12;

export const card = (id) => ({ id, suit: SUITS[Math.floor(id / 13) % 4], rank: (id % 13) + 1 });
export const firstHand = (seat) => Array.from({ length: 8 }, (_, n) => card(seat + 4 * n));
export const drawnAt = (turn) => card(turn + 32);
