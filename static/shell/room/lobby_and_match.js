/**
 * Half of the players' scripts. They come in a file of their own, so that a guest can join and
 * connect while it downloads. room.js shows no state until it is here, so no tap waits for it.
 */

export { lobby } from "./lobby/lobby.js";
export { match } from "./match/match.js";
