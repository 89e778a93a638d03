/**
 * From taps to an action. Each legal action is a route of spots: a card in the hand, then where it
 * goes. The spots picked so far leave some routes open, and their next spots light up.
 *
 * A spot is `hand:<card>`, `row:<colour>`, `stack:<id>`, `pile`, `colour:<colour>` or `confirm`.
 * Twins in a hand are picked as `hand:<card>#0` and `#1`.
 */

import { lostActions } from "../shell/press.js";
import { colourOf } from "./view.js";

/**
 * @typedef {import("./view.js").Action} Action
 * @typedef {import("./view.js").State} State
 * @typedef {{action: Action, spots: string[]}} Route
 * @typedef {{action?: Action, picks?: string[], toward?: Action, look?: string}} Intent What a
 *   press would do. `toward` is one of the actions that its picks lead to. Empty for a wrong target.
 * @typedef {ReturnType<typeof aiming>} Aim
 */

/** These have no target to choose, so a button can play them as well. */
const PLAIN = /^(lay|discard|minus|draw_three|pass_hands|change_chairs|stop|reverse)$/;

/** @param {Action} action @param {State} state @returns {string[][]} */
export function spotsOf(action, state) {
  const [card, named] = [`hand:${action.card}`, `hand:${action.kind}`];
  const [row, stack] = [`row:${action.row}`, `stack:${action.stack}`];
  const opponent = `row:${colourOf(state, action.opponent)}`;
  switch (action.kind) {
    case "lay":
    case "minus":
      return [[card, `row:${action.card.split("_")[0]}`]];
    case "discard":
      return [[card, "pile"]];
    case "triple":
    case "crash":
    case "lock":
      return [[named, stack]];
    case "take_one":
    case "ask_black":
      return [[named, opponent]];
    case "ask_colour": {
      // A sole opponent needs no tap, unless there is no colour to choose either.
      const sole = state.seats.length === 2 && state.view.public.variant === "standard";
      return [[named, ...(sole ? [] : [opponent]), `colour:${action.colour}`]];
    }
    case "chameleon":
      // Starting from the card works too, except when it would look like an answer to an Ask.
      return state.legal.some(({ kind }) => kind === "give")
        ? [[named, card, row]]
        : [
            [named, card, row],
            [card, row],
          ];
    case "steal_discard":
      return [["hand:thief", "pile"]];
    case "steal_stack":
      return [["hand:thief", stack, `row:${action.to_row}`]];
    case "give": {
      if (state.legal.filter(({ kind }) => kind === "give").length === 1) return [["confirm"]];
      const cards = action.cards.map((/** @type {string} */ each) => `hand:${each}`);
      return [cards, [...cards].reverse()].map((order) => [...order, "confirm"]);
    }
    case "end_turn":
    case "pass":
      return [["confirm"]];
    default:
      return [[named, "pile"]];
  }
}

/**
 * The move that the page may make unasked: my only one, if it plays no card, and if making it at
 * once shows no person anything about my hand.
 * @param {State} state
 */
export function forcedAction({ legal, seats, you, paused, view }) {
  if (legal.length !== 1 || you === null || paused || seats[you].away) return undefined;
  const [action] = legal;
  const empty = ["end_turn", "pass"].includes(action.kind) || action.cards?.length === 0;
  const harmless = !view.public.hands[you] || seats.every((seat, at) => seat.bot || at === you);
  return empty && harmless ? action : undefined;
}

/** @param {string} pick */
const spotOf = (pick) => pick.split("#")[0];
/** @param {string} pick */
export const cardOf = (pick) => (pick.startsWith("hand:") ? spotOf(pick).slice(5) : undefined);

/** @param {string[]} hand */
export const handPicks = (hand) =>
  hand.map((card, at) => `hand:${card}#${at - hand.indexOf(card)}`);

/** @param {Route} route @param {string[]} picks */
const follows = ({ spots }, picks) => picks.every((pick, at) => spots[at] === spotOf(pick));

/**
 * @param {State} state
 * @param {string[]} wanted The picks so far. Those that still hold are kept.
 * @param {number} begunAt When the first of them was made.
 */
export function aiming(state, wanted, begunAt) {
  const routes = state.legal.flatMap((action) =>
    spotsOf(action, state).map((spots) => ({ action, spots })),
  );
  const through = (/** @type {string[]} */ picks) =>
    routes.filter((route) => follows(route, picks));
  /** The routes that a rival has just closed. They are not lit, but a late tap can follow one. */
  const closed = lostActions(begunAt).flatMap((lost) =>
    spotsOf(lost.action, state).map((spots) => ({ ...lost, spots })),
  );

  const held = handPicks(state.view.private?.hand ?? []);
  /** @type {string[]} */
  const picks = [];
  for (const pick of wanted) {
    if (cardOf(pick) && !held.includes(pick)) break;
    // The first card stays picked even when it cannot be played: it is being read, or kept ready.
    const leads = (/** @type {Route} */ route) => follows(route, [...picks, pick]);
    if (picks.length && !routes.some(leads) && !closed.some(leads)) break;
    picks.push(pick);
  }
  const open = through(picks);
  const active = picks.length > 0 && open.length > 0;

  /**
   * A stolen stack has two buttons for a moment, one in each row, so a stack's spot comes with `row`.
   * @param {string} pick @param {string} [row]
   */
  const via = (pick, row) => (/** @type {Route} */ route) =>
    follows(route, [...picks, pick]) && (!row || route.action.row === row);

  /** The open routes that go on through this spot. @param {string} pick @param {string} [row] */
  const next = (pick, row) => open.filter(via(pick, row));

  /** The lost action that a tap on this spot is aimed at, if any. @param {string} pick @param {string} [row] */
  function late(pick, row) {
    if (!picks.length || cardOf(pick)) return undefined;
    const aimedAt = closed.filter(via(pick, row));
    return (next(pick, row).length ? aimedAt.find(({ unseen }) => unseen) : aimedAt[0])?.action;
  }

  /** @param {string} pick @param {string} [row] @returns {Intent} */
  function intent(pick, row) {
    if (picks.includes(pick)) return { picks: picks.slice(0, picks.indexOf(pick)) };
    const ahead = next(pick, row);
    if (cardOf(pick)) {
      const goesOn = ahead.length > 0 || closed.some(via(pick));
      return { picks: goesOn ? [...picks, pick] : [pick] };
    }
    const action = late(pick, row) ?? (ahead.length === 1 ? ahead[0].action : undefined);
    if (action) return { action };
    if (ahead.length) return { picks: [...picks, pick], toward: ahead[0].action };
    return active ? {} : { look: pick };
  }

  const plain = active ? open.find(({ action }) => PLAIN.test(action.kind)) : undefined;
  const confirmed = active ? next("confirm")[0] : undefined;
  return {
    picks,
    open,
    /** A card is picked that has somewhere to go. */
    active,
    next,
    late,
    intent,
    /** Whether the main button plays the picked card, rather than passing or ending the turn. */
    confirms: !!(confirmed ?? plain),
    /** What the main button plays. */
    main: (confirmed ?? plain ?? through(["confirm"])[0])?.action,
    playable: (/** @type {string} */ pick) => through([pick]).length > 0,
  };
}
