/**
 * From taps to an action. Each legal action is a route of spots: a card in the hand, then where it
 * goes. The spots picked so far leave some routes open, and their next spots light up.
 *
 * A spot is `hand:<card>`, `row:<colour>`, `stack:<id>`, `pile`, `colour:<colour>` or `confirm`.
 * Twins in a hand are picked as `hand:<card>#0` and `#1`.
 */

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
    case "ask_colour":
      return [[named, opponent, `colour:${action.colour}`]];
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

/** @param {string} pick */
const spotOf = (pick) => pick.split("#")[0];
/** @param {string} pick */
export const cardOf = (pick) => (pick.startsWith("hand:") ? spotOf(pick).slice(5) : undefined);

/** @param {string[]} hand */
export const handPicks = (hand) =>
  hand.map((card, at) => `hand:${card}#${at - hand.indexOf(card)}`);

/** @param {State} state @param {string[]} wanted The picks so far. Those that still hold are kept. */
export function aiming(state, wanted) {
  const routes = state.legal.flatMap((action) =>
    spotsOf(action, state).map((spots) => ({ action, spots })),
  );
  const through = (/** @type {string[]} */ picks) =>
    routes.filter(({ spots }) => picks.every((pick, at) => spots[at] === spotOf(pick)));

  const held = handPicks(state.view.private?.hand ?? []);
  /** @type {string[]} */
  const picks = [];
  for (const pick of wanted) {
    if (cardOf(pick) && !held.includes(pick)) break;
    // The first card stays picked even when it cannot be played: it is being read, or kept ready.
    if (picks.length && !through([...picks, pick]).length) break;
    picks.push(pick);
  }
  const open = through(picks);
  const active = picks.length > 0 && open.length > 0;

  /** The open routes that go on through this spot. @param {string} pick */
  const next = (pick) => open.filter(({ spots }) => spots[picks.length] === spotOf(pick));

  /** @param {string} pick @returns {Intent} */
  function intent(pick) {
    if (picks.includes(pick)) return { picks: picks.slice(0, picks.indexOf(pick)) };
    const ahead = next(pick);
    if (cardOf(pick)) return { picks: ahead.length ? [...picks, pick] : [pick] };
    if (ahead.length === 1) return { action: ahead[0].action };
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
    intent,
    /** What the main button plays. */
    main: (confirmed ?? plain ?? through(["confirm"])[0])?.action,
    playable: (/** @type {string} */ pick) => through([pick]).length > 0,
  };
}
