/** A match that has ended, as the states that its table was sent. */

import { heldByBots } from "../shell/board/news/news.js";
import { api } from "../shell/net/api.js";
import { words } from "../shell/words.js";

/**
 * @typedef {import("../shell/game.js").BoardState} State
 * @typedef {number | "all" | "none"} Viewpoint A seat, all cards up, or a spectator.
 * @typedef {import("../shell/game.js").GameEvent} GameEvent
 *
 * What `GET /api/matches/{id}/replay` answers. docs/administration.md describes the record.
 * @typedef {object} SeatChange
 * @property {number} version
 * @property {number} seat
 * @property {string} change
 * @property {string} name
 * @property {State["seats"][number]["away"]} reason
 *
 * @typedef {object} MatchRecord
 * @property {string} id
 * @property {string} game
 * @property {State["table"]["options"]} options
 * @property {Pick<State["seats"][number], "name" | "colour" | "bot">[]} players
 * @property {SeatChange[]} seat_changes
 * @property {{at: number, seat: number | null, source: string}[]} actions
 * @property {any[]} races
 * @property {number[][]} rounds
 * @property {number} length
 * @property {number} started_at
 * @property {import("../shell/game.js").Result["ending"]} status
 * @property {number[]} winners
 * @property {string} seal
 * @property {string} seed
 *
 * @typedef {object} Moment
 * @property {{event: GameEvent, seats: number[] | null, outside: GameEvent}[]} events If `seats`
 *   is set, only they are told `event`, and everyone else is told `outside`.
 * @property {number} rounds How many rounds are over.
 * @property {Omit<import("../shell/game.js").Timer, "total_ms" | "left_ms"> | null} timer
 *
 * @typedef {object} Outline
 * @property {MatchRecord} record
 * @property {import("../shell/game.js").Problem | null} flaw
 * @property {Moment[]} moments
 * @property {number} views_at_once
 */

export const t = words("replay");

/**
 * A record lists who had each seat at the end. If a seat was given away after this version, its
 * holder then is named by the change just before.
 * @param {SeatChange[]} all @param {number} seat @param {number} version
 */
export function earlierHolder(all, seat, version) {
  const changes = all.filter((each) => each.seat === seat);
  const given = changes.findIndex(
    (each) => each.change === "seat_given" && each.version >= version,
  );
  if (given < 0) return undefined;
  const { name = t("bot"), reason = null } = changes[given - 1] ?? {};
  return { name, isBot: !reason };
}

/** @param {Pick<MatchRecord, "players" | "seat_changes">} record @param {number} version @returns {State["seats"]} */
export function seatsAt({ players, seat_changes }, version) {
  return players.map((player, seat) => {
    const last = seat_changes.findLast((each) => each.seat === seat && each.version < version);
    const { name } = earlierHolder(seat_changes, seat, version) ?? player;
    return { ...player, member: seat, name, connected: true, wins: 0, away: last?.reason ?? null };
  });
}

/**
 * All of a state but its view.
 * @param {Outline} outline @param {number} version @param {Viewpoint} from @returns {Omit<State, "view">}
 */
export function stateAt({ record, moments }, version, from) {
  const { events, rounds: finished, timer } = moments[version];
  const { game, options, status, winners, seed } = record;
  const step = record.actions[version - 1];
  const over = version === record.length;
  const rounds = record.rounds.slice(0, finished);
  const seats = seatsAt(record, version);
  const you = typeof from === "number" ? from : null;
  /** @param {number[] | null} told */
  const knows = (told) => from === "all" || !told || told.some((seat) => seat === you);
  return {
    status: over ? "over" : "playing",
    you,
    seats,
    table: { game, options },
    match: record.id,
    version,
    events: events.map((told) => (knows(told.seats) ? told.event : told.outside)),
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

/**
 * The last `count` moves up to a version, for the move list.
 * @param {Outline} outline @param {number} version @param {Viewpoint} from @param {number} count
 */
export function movesUpTo(outline, version, from, count) {
  const versions = [...outline.moments.keys()].slice(0, version + 1).slice(-count);
  const states = versions.map((each) => stateAt(outline, each, from));
  return states.map((each) => ({ ...each, bots: heldByBots(each), changes: [] }));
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

/** @param {{record: Parameters<typeof seatsAt>[0]}} outline @param {any} race */
export function raceInWords({ record }, { version, winner, loser, margin_ms }) {
  const seats = seatsAt(record, version);
  const values = { winner: seats[winner.seat]?.name, loser: seats[loser.seat].name, margin_ms };
  return t(values.winner ? "race" : "race_timer", values);
}

/** Fetches views in batches, and asks for the next batch before it is needed. @param {Outline} outline @param {string} [token] */
export function viewLoader({ record, moments, views_at_once }, token) {
  /** @type {Map<number, Promise<any>>} */
  const batches = new Map();

  /** @param {number} version */
  async function batchOf(version) {
    const start = version - (version % views_at_once);
    if (!batches.has(start)) {
      batches.set(start, api(`matches/${record.id}/views?start=${start}`, { token }));
    }
    const batch = await batches.get(start);
    if (batch.problem) batches.delete(start);
    return batch;
  }

  /** @param {number} version @param {Viewpoint} from */
  return async (version, from) => {
    const { problem, start, views } = await batchOf(version);
    if (problem) return { problem };
    if (version + 10 < moments.length) batchOf(version + 10);
    const { face_up, ...seen } = views[version - start];
    const own = seen.private[from] ?? null;
    return { view: { public: seen.public, private: own, ...(from === "all" && { face_up }) } };
  };
}
