/** The status line, and the hints of a first game. */

import { shortName } from "../shell/words.js";
import { isBlack } from "./art.js";
import { colourOf, t } from "./view.js";

/**
 * @typedef {import("./view.js").State} State
 * @typedef {import("./aim.js").Aim} Aim
 */

/** @param {State} state @param {string[]} kinds */
const may = (state, ...kinds) => state.legal.some(({ kind }) => kinds.includes(kind));

/** @param {State} state */
const mayPlayBlack = (state) =>
  state.legal.some(({ kind }) => isBlack(kind) || kind.startsWith("steal"));

/** @param {Aim} aim */
function nextTap({ open, picks, next }) {
  if (next("confirm").length) return t("aim.confirm");
  if (open.some(({ action }) => action.kind === "give")) return t("aim.give");
  const ahead = new Set(open.map(({ spots }) => spots[picks.length].split(":")[0]));
  const [{ action }] = open;
  if (ahead.size > 1) return t(action.kind.startsWith("steal") ? "aim.steal" : "aim.row_or_pile");
  if ("opponent" in action && ahead.has("row")) return t("aim.opponent");
  if (action.kind === "steal_discard") return t("aim.steal_discard");
  return t(`aim.${[...ahead][0]}`);
}

/** What the table waits for from me, in a few words. @param {State} state */
function duty({ seats, view: { public: table } }) {
  if (!table.ask) return t(`duty.${table.phase}`);
  const name = shortName(seats[table.active].name);
  return t("duty.answer", { name, cards: t(`cards_of.${table.ask.colour ?? "black"}`) });
}

/** What I must do comes first, whatever is picked. @param {State} state @param {Aim} aim */
export function status(state, aim) {
  const { phase, active, mover, ask } = state.view.public;
  const name = shortName(state.seats[active].name);
  // A replay seen from a seat has no legal actions, and asks nothing of its viewer.
  const mine = mover === state.you && state.legal.length > 0;
  const black = mayPlayBlack(state);
  if (aim.active) {
    const giving = aim.open.some(({ action }) => action.kind === "give");
    // There is no room for both an Ask and a black card's next step, whose targets are lit.
    if (mine && ask && !giving) return duty(state);
    return mine && !giving ? `${duty(state)} ${nextTap(aim)}` : nextTap(aim);
  }
  if (ask) {
    const values = { name, cards: t(`cards_of.${ask.colour ?? "black"}`) };
    if (mine) return aim.main ? duty(state) : t("status.choose", values);
    return t("status.answer", { ...values, name: shortName(state.seats[ask.opponent].name) });
  }
  switch (phase) {
    case "turn":
      if (mine) return t(may(state, "end_turn") ? "status.no_white" : "status.mine");
      return t(black ? "status.theirs_black" : "status.theirs", { name });
    case "window":
      return t(black ? "status.window_black" : "status.window");
    case "last_lap":
      if (mine) return t(black ? "status.lap_mine" : "status.lap_pass");
      return t("status.lap", { name });
    default:
      return t("status.scores");
  }
}

/**
 * The hints that fit this moment, the most pressing first, each with the selector of its subject.
 * @param {State} state
 * @returns {[string, string][]}
 */
export function hints(state) {
  const { phase, mover, variant, last_chance, rows } = state.view.public;
  const mine = mover === state.you;
  const row = `.ar-row[data-colour="${colourOf(state, state.you)}"]`;
  const moved = colourOf(state, state.you) !== state.seats[state.you ?? -1]?.colour;
  const thrownAway = state.events.some(
    ({ kind, seat }) => kind === "discarded" && seat !== state.you,
  );
  const stocked = rows.some(({ stacks }) => stacks.length > 2);
  /** @type {[boolean, string, string][]} */
  const moments = [
    [mine && phase === "last_lap", "last_lap", ".ar-hand"],
    [mine && phase === "answer", "asked", ".ar-hand"],
    [mine && phase === "turn", variant, row],
    [moved, "chairs", row],
    [last_chance, "last_chance", ".ar-draw"],
    [thrownAway && may(state, "steal_discard"), "steal", '[data-race="steal_discard"]'],
    [!mine && mayPlayBlack(state), "black", ".ar-hand"],
    [phase === "window", "go_on", ".ar-draw"],
    [!mine && stocked, "score", row],
  ];
  return moments.filter(([now]) => now).map(([, id, near]) => [id, near]);
}
