/** Who plays the next match, and who is waited for. */

import { askFirst } from "../lib/overlays.js";
import { list, t } from "../words.js";
import { hasGone, isBot, nameOf } from "./people.js";

/** @typedef {import("../game.js").State} State */

const NAMES_SHOWN = 3;

/** @param {{name: string}[]} people */
function someNames(people) {
  const names = people.map(({ name }) => name);
  return names.length > NAMES_SHOWN ? `${names.slice(0, NAMES_SHOWN).join(", ")}…` : list(names);
}

/** Counting from 1, among those who are here and must wait longer. Otherwise 0. @param {State} state @param {number | null} member */
export function placeInQueue({ table }, member) {
  const here = table.spectators.filter(({ connected }) => connected).map((each) => each.member);
  const queue = table.queue.filter((each) => here.includes(each) && !table.lineup.includes(each));
  return queue.indexOf(member ?? -1) + 1;
}

/** What someone without a seat is waiting for, if anything. @param {State} state */
export function myWait(state) {
  if (state.you !== null) return "";
  if (state.table.lineup.includes(state.me ?? -1)) return t("next.you");
  const place = placeInQueue(state, state.me);
  return place ? t("next.place", { place }) : "";
}

/** Those who have a seat or are next for one, and would be skipped because they are offline. @param {State} state */
function missing({ seats, table }) {
  const front = table.queue.slice(0, table.max_players);
  return [
    ...table.spectators.filter(({ member }) => front.includes(member)),
    ...seats.filter((seat) => !hasGone(seat) && !seat.sitting_out && !isBot(seat)),
  ].filter(({ connected }) => !connected);
}

/** Between matches, says what will change at the next deal. @param {State} state */
export function nextUp(state) {
  const { table, you, me } = state;
  const coming = table.spectators.filter(({ member }) => table.lineup.includes(member));
  const resting = you !== null && !table.lineup.includes(me ?? -1);
  const absent = missing(state);
  const lines = [
    resting && t("next.resting"),
    myWait(state) || (coming.length > 0 && t("next.up", { names: someNames(coming) })),
    absent.length > 0 && t("next.missing", { names: someNames(absent) }),
  ];
  // A list of names that was cut short already ends in dots.
  return lines.flatMap((line) => (line ? line.replace("….", "…") : [])).join(" ");
}

/** Lets the host wait for someone in the queue whose phone has just gone to sleep. */
export function sleepers() {
  /** Those who have been here since the host last went on without them. @type {Set<number>} */
  const seen = new Set();
  return {
    /** @param {State} state */
    note({ table }) {
      for (const { member, connected } of table.spectators) if (connected) seen.add(member);
    },
    /** @param {State} state @param {() => void} start */
    askBefore(state, start) {
      const asleep = missing(state)
        .map(({ member }) => member)
        .filter((member) => seen.has(member) && state.table.queue.includes(member));
      if (!asleep.length) return start();
      const names = list(asleep.map((member) => nameOf(state, member)));
      function goOn() {
        for (const member of asleep) seen.delete(member);
        start();
      }
      const text = t("next.asleep", { names, count: asleep.length });
      askFirst(t("next.anyway"), text, goOn, null, t("next.wait"));
    },
  };
}
