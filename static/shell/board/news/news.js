/** A move in words: what happened, and what it did to the scores. */

import { shortName, signed, t } from "../../words.js";
import { standingOf } from "../standing.js";

/**
 * @typedef {import("../../game.js").BoardState} State
 * @typedef {import("../../game.js").Game} Game
 * @typedef {import("../../game.js").GameEvent} GameEvent
 *
 * What led to one version, as `GET /api/tables/{code}/moves` gives it.
 * @typedef {object} Move
 * @property {number} version
 * @property {number | null} you The viewer's seat at the time.
 * @property {GameEvent[]} events
 * @property {number | null} stand_in
 * @property {number[]} bots The seats for which a bot acted. The page works this out.
 * @property {number[]} changes What each seat gained or lost. The page works this out.
 * @property {State["seats"]} seats The page adds these.
 */

/**
 * The move that led to a state.
 * @param {Game} game @param {State | undefined} last The one shown before. @param {State} next
 *   @returns {Move}
 */
export function moveTo(game, last, next) {
  const { version, you, events, stand_in, seats } = next;
  const before = last?.version === version - 1 ? standingOf(game, last).totals : null;
  const { totals } = standingOf(game, next);
  const changes = before ? totals.map((total, seat) => total - before[seat]) : [];
  return { version, you, events, stand_in, bots: heldByBots(next), seats, changes };
}

/** The seats that a bot played as this state came about. @param {Pick<State, "seats" | "stand_in">} state */
export const heldByBots = ({ seats, stand_in }) =>
  [...seats.keys()].filter((seat) => seats[seat].away || seat === stand_in);

/**
 * An event in words. What a bot did in a person's place is told as the bot's doing.
 * @param {Game} game @param {GameEvent} event @param {Pick<Move, "seats" | "you" | "bots">} move
 * @param {import("../../game.js").Audience} audience
 */
export function tell(game, event, { seats, you, bots }, audience) {
  const actor = seats[event.seat];
  if (!bots.includes(event.seat) || actor.bot)
    return game.describe(event, { seats, you }, audience);
  const bot = { ...actor, name: t("moves.bot_of", { name: actor.name }) };
  const table = {
    seats: seats.map((seat) => (seat === actor ? bot : seat)),
    you: you === event.seat ? null : you,
  };
  return game.describe(event, table, audience);
}

/** What a move did to the viewer's score, or to a spectator its largest change. @param {Move} move */
export const weight = ({ changes, you }) =>
  you === null ? Math.max(0, ...changes.map(Math.abs)) : Math.abs(changes[you] ?? 0);

/** The one that weighs most, and of equals the latest. @param {Move[]} moves Oldest first. */
export const weightiest = (moves) =>
  moves.reduce((best, move) => (weight(move) >= weight(best) ? move : best), moves[0]);

/**
 * Adds the seats and the changes of score to the server's list of moves.
 * @param {(Move & {totals: number[], bot: number | null, names: Record<number, string>})[]} told
 * @param {Pick<State, "seats" | "shared">} shown On a shared screen, nobody is "you".
 */
export const withChanges = (told, { seats, shared }) =>
  told.map((move, at) => {
    const before = told[at - 1]?.totals ?? move.totals.map(() => 0);
    const changes = move.totals.map((total, seat) => total - before[seat]);
    const bots = move.bot === null ? [] : [move.bot];
    const then = seats.map((seat, at) => ({ ...seat, name: move.names[at] ?? seat.name }));
    return { ...move, you: shared ? null : move.you, seats: then, bots, changes };
  });

/** "you −500, Léa +500", or "" if no score moved. @param {Pick<Move, "changes" | "seats" | "you">} move */
export function effects({ changes, seats, you }) {
  const moved = [...changes.keys()].filter((seat) => changes[seat]);
  moved.sort((a, b) => Number(b === you) - Number(a === you));
  const name = (/** @type {number} */ seat) => (seat === you ? t("moves.you") : seats[seat].name);
  return moved
    .map((seat) => t("moves.change", { name: name(seat), change: signed(changes[seat]) }))
    .join(", ");
}

/** @param {string} text @param {string} effect */
const withEffect = (text, effect) =>
  text && effect ? t("moves.effect", { text: text.replace(/\s?[.!]$/, ""), effect }) : text;

/** @param {Game} game @param {import("../../game.js").Audience} audience */
export function newsWriter(game, audience) {
  /** @param {GameEvent} event @param {Move} move */
  const concerns = (event, { you }) =>
    game.concerns?.(event, you) ?? (you !== null && event.seat === you ? "me" : "table");

  /** @param {Move} move @param {GameEvent[]} events */
  const sentences = (move, events) =>
    events.flatMap((event) => tell(game, event, move, audience) || []).join(" ");

  /** Every event, for the move list. @param {Move} move */
  function inFull(move) {
    const late = move.seats[move.stand_in ?? -1];
    const key = move.stand_in === move.you ? "moves.stand_in_you" : "moves.stand_in";
    const excuse = late ? `${t(key, { name: late.name })} ` : "";
    return `${excuse}${sentences(move, move.events)}`.trim();
  }

  /** The move as a short caption for everyone, or "" if it is not worth one. @param {Move} move */
  function forTable(move) {
    const events = move.events.filter((event) => concerns(event, move) !== "nobody");
    const moved = move.changes.filter(Boolean).length;
    const own = move.changes[move.you ?? -1];
    const effect = own && moved !== 2 ? signed(own) : moved <= 2 ? effects(move) : "";
    return withEffect(sentences(move, events), effect);
  }

  /** What the viewer did or had done to them, or "". @param {Move} move */
  function forMe(move) {
    const events = move.events.filter((event) => concerns(event, move) === "me");
    const own = move.changes[move.you ?? -1];
    // Names are shortened, because the line is short and the change of score at its end must stay
    // visible.
    const brief = { ...move, seats: move.seats.map((s) => ({ ...s, name: shortName(s.name) })) };
    if (!events.length) return own ? forTable(brief) : "";
    return withEffect(sentences(brief, events), own ? signed(own) : effects(brief));
  }

  return { inFull, forTable, forMe };
}
