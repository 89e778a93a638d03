/** Questions about who is at the table. */

import { t } from "../words.js";

/**
 * @typedef {import("../game.js").State} State
 * @typedef {import("../game.js").Seat} Seat
 * @typedef {Seat | import("../game.js").Spectator} Person
 * @typedef {import("../net/connection.js").Send} Send
 * @typedef {import("../lib/overlays.js").Offer} Offer
 */

/** @param {State} state @returns {Person[]} */
export const everyone = (state) => [...state.seats, ...state.table.spectators];

/** Whether a seat's player has left or was removed, and is not just away. @param {Seat} [seat] */
export const hasGone = (seat) => seat?.away === "left" || seat?.away === "removed";

/** A bot of its own, and not one that stands in for a person. @param {Person} person */
export const isBot = (person) => "bot" in person && !!person.bot && !person.away;

/** @param {State} state */
export const isHost = ({ me, table, seats, you }) =>
  me === table.host || (me === table.owner && seats[you ?? -1]?.away !== "left");

/**
 * Whether this person is a companion who plays on this device.
 * @param {State} state @param {Person} person
 */
export const playsHere = ({ me }, { plays_on }) => plays_on !== null && plays_on === me;

/** @param {State} state @param {number | null} member */
export const nameOf = (state, member) =>
  everyone(state).find((each) => each.member === member)?.name ?? "";

/** @param {State} state */
export const hostName = (state) => nameOf(state, state.table.host);

/** If the host is not there, says how the others will go on. @param {State} state */
export function hostAway(state, key = "lobby.host_away") {
  const host = everyone(state).find(({ member }) => member === state.table.host);
  return host && !host.connected && !isHost(state) ? t(key, { name: host.name }) : "";
}

/** Whether they wait for the host's answer, at the door or for a seat. @param {Person} person */
export const isAsking = (person) =>
  "knocking" in person && (person.knocking || person.claims_member !== null);

/** The button that takes a seat or gives one up. @param {State} state @param {Send} send @returns {Offer | false} */
export function seatWish(state, send) {
  const { seats, table, status, you, me } = state;
  /** @param {string} type @param {string} label */
  const wish = (type, label) => ({ label: t(`do.${label}`), run: () => send({ type }) });
  const watcher = table.spectators.find(({ member }) => member === me);
  if (you !== null)
    return seats[you].sitting_out ? wish("sit", "sit_in") : wish("sit_out", "sit_out");
  if (!watcher || isAsking(watcher)) return false;
  const room = seats.filter(({ bot }) => !bot).length < table.max_players;
  if (watcher.wants_seat && watcher.sitting_out) return wish("sit", "sit_in");
  if (watcher.wants_seat) return wish("stand", room ? "stand_next" : "unqueue");
  return wish("sit", !room ? "queue" : status === "lobby" ? "sit" : "sit_next");
}
