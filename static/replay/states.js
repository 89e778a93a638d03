/** A match that has ended, as the states that its table was sent. */

import { api } from "../shell/net/api.js";
import { words } from "../shell/words.js";

/**
 * @typedef {import("../shell/game.js").State} State
 * @typedef {number | "all" | "none"} Viewpoint A seat, all cards up, or a spectator.
 * @typedef {{record: any, flaw: any, moments: any[], views_at_once: number}} Outline
 */

export const t = words("replay");

/** @param {any} record @param {number} version @returns {State["seats"]} */
export function seatsAt({ players, seat_changes }, version) {
  return players.map((/** @type {any} */ player, /** @type {number} */ seat) => {
    /** @type {any[]} */
    const changes = seat_changes.filter((/** @type {any} */ each) => each.seat === seat);
    const last = changes.findLast((each) => each.version < version);
    // A record lists who had each seat at the end.
    const first = changes[0]?.change === "seat_given" ? t("bot") : changes[0]?.name;
    const name = last?.name ?? first ?? player.name;
    const calm = { connected: true, wins: 0, new: false, ready: false };
    return { ...player, ...calm, member: seat, name, away: last?.reason ?? null };
  });
}

/**
 * All of a state but its view.
 * @param {Outline} outline @param {number} version @param {Viewpoint} from @returns {State}
 */
export function stateAt({ record, moments }, version, from) {
  const { events, rounds: finished, timer } = moments[version];
  const { game, options, timing, status, winners, seed } = record;
  const step = record.actions[version - 1];
  const over = version === record.length;
  /** @type {number[][]} */
  const rounds = record.rounds.slice(0, finished);
  const seats = seatsAt(record, version);
  const knows = (/** @type {any} */ told) => from === "all" || told.seats?.includes(from) !== false;
  return {
    status: over ? "over" : "playing",
    you: typeof from === "number" ? from : null,
    me: null,
    seats,
    table: /** @type {any} */ ({ game, options, timing, spectators: [] }),
    match: record.id,
    version,
    view: { public: null, private: null },
    events: events.map((/** @type {any} */ told) => (knows(told) ? told.event : told.outside)),
    legal: [],
    scores: seats.map((_, seat) => rounds.reduce((sum, round) => sum + round[seat], 0)),
    rounds,
    timer: timer && !over ? { ...timer, total_ms: null, left_ms: null } : null,
    paused: null,
    stand_in: step?.source === "stand_in" ? step.seat : null,
    seal: record.seal,
    result: over ? { ending: status, winners, seed } : null,
  };
}

/** The version at which each round is dealt. @param {Outline} outline */
export function roundStarts({ moments }) {
  /** @type {number[]} */
  const starts = [];
  for (const [version, { rounds, timer }] of moments.entries()) {
    if (timer && (timer.discreet || !timer.skippable)) starts[rounds] ??= version;
  }
  return starts;
}

/** @param {{record: any}} outline @param {any} race */
export function raceInWords({ record }, { version, winner, loser, margin_ms }) {
  const seats = seatsAt(record, version);
  const values = { winner: seats[winner.seat]?.name, loser: seats[loser.seat].name, margin_ms };
  return t(values.winner ? "race" : "race_timer", values);
}

/** Fetches views a stretch at a time, and keeps ahead. @param {Outline} outline @param {string} [token] */
export function viewLoader({ record, moments, views_at_once }, token) {
  /** @type {Map<number, Promise<any>>} */
  const stretches = new Map();

  /** @param {number} version */
  async function stretchOf(version) {
    const start = version - (version % views_at_once);
    if (!stretches.has(start)) {
      stretches.set(start, api(`matches/${record.id}/views?start=${start}`, { token }));
    }
    const stretch = await stretches.get(start);
    if (stretch.problem) stretches.delete(start);
    return stretch;
  }

  /** @param {number} version @param {Viewpoint} from */
  return async (version, from) => {
    const { problem, start, views } = await stretchOf(version);
    if (problem) return { problem };
    if (version + 10 < moments.length) stretchOf(version + 10);
    const { face_up, ...seen } = views[version - start];
    const own = seen.private[from] ?? null;
    return { view: { public: seen.public, private: own, ...(from === "all" && { face_up }) } };
  };
}
