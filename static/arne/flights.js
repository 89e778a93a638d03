/** Cards that travel and turn over. The table is already right, and takes taps, while they do. */

import { animate, calm, fly, pop } from "../shell/lib/motion.js";
import { play } from "../shell/lib/sound.js";
import { picture } from "./cards.js";
import { BEATS } from "./moments.js";

/** @typedef {import("./view.js").State} State */

const FLIGHT_MS = 420;
const STAGGER_MS = 140;

/** @type {Record<string, string>} */
const PLAYED = {
  tripled: "triple",
  crashed: "crash",
  locked: "lock",
  stopped: "stop",
  reversed: "reverse",
};

/** @param {Element} element @param {number} delay */
const turnOver = (element, delay) =>
  animate(element, [{ scale: "0 1" }, { scale: "1 1" }], {
    duration: 180,
    delay,
    fill: "backwards",
  });

/** Notes where things lie, and returns what animates a state once it is shown. @param {HTMLElement} board */
export function prepareFlights(board) {
  const present = (/** @type {Element} */ each) => each.isConnected && !each.closest("[data-gone]");
  const all = (/** @type {string} */ selector) =>
    [...board.querySelectorAll(selector)].filter(present);
  const before = new Map(
    all(".ar-held, .ar-stack").map((each) => [each, each.getBoundingClientRect()]),
  );
  /** Where something that is gone used to be. @param {string} selector */
  const was = (selector) =>
    [...before].find(([each]) => !present(each) && each.matches(selector))?.[1];

  return (/** @type {State} */ state) => {
    const [draw, pile] = all(".ar-pile");
    const width = Math.max(52, pile.getBoundingClientRect().width);
    const held = (/** @type {string} */ card) => `[data-spot^="hand:${card}#"]`;
    const hand = (/** @type {number} */ seat) =>
      seat === state.you && !state.view.face_up
        ? all(".ar-hand")[0]
        : all(`[data-seat="${seat}"] [data-hand]`)[0];
    /** @type {Promise<unknown>[]} */
    const flights = [];
    let delay = 0;

    /**
     * @param {string | undefined} card
     * @param {Element | DOMRect | undefined} from
     * @param {Element | undefined} to
     */
    function send(card, from, to, flipping = false) {
      if (!from || !to) return;
      const ghost = picture(card);
      flights.push(fly(ghost, from, to, { duration: FLIGHT_MS, delay, width }));
      if (flipping && !calm()) turnOver(ghost, delay);
      delay += STAGGER_MS;
    }

    /** @param {number} seat @param {string} card @param {Element} to */
    function fromHand(seat, card, to) {
      const mine = seat === state.you;
      send(card, (mine && was(held(card))) || hand(seat), to, !mine);
    }

    /** @param {number} seat @param {string | undefined} card @param {Element} from */
    function toHand(seat, card, from, open = false) {
      const fresh = seat === state.you && card ? all(held(card)).at(-1) : undefined;
      if (fresh?.lastElementChild && !calm()) turnOver(fresh.lastElementChild, delay + 260);
      send(open ? card : undefined, from, fresh ?? hand(seat));
    }

    for (const event of state.events) {
      const { kind, seat, card } = event;
      const spot = `[data-spot="stack:${event.stack}"]`;
      const [stack] = all(spot);
      /** @type {(string | undefined)[]} */
      const cards = Array.from({ length: event.count ?? 0 }, (_, at) => event.cards[at]);
      if (kind !== "turn_started" && !(kind in BEATS)) play(sound(event, state), delay);
      switch (kind) {
        case "drew":
          for (const each of cards) toHand(seat, each, draw);
          break;
        case "took":
          for (const each of cards) toHand(seat, each, hand(event.opponent));
          break;
        case "gave":
          if (state.events.some((other) => other.kind === "laid")) break;
          for (const each of cards) toHand(event.asker, each, hand(seat));
          break;
        case "discarded":
        case "stopped":
        case "reversed":
          fromHand(seat, card ?? PLAYED[kind], pile);
          break;
        case "laid":
        case "disguised":
          if (!calm()) {
            const landing = { duration: 80, delay: delay + FLIGHT_MS - 120 };
            animate(stack, [{ opacity: 0 }, { opacity: 1 }], { ...landing, fill: "backwards" });
          }
          fromHand(seat, card, stack);
          if (kind === "disguised") fromHand(seat, "chameleon", stack);
          break;
        case "tripled":
        case "crashed":
        case "locked":
          fromHand(seat, PLAYED[kind], stack);
          flights.push(pop(stack, { delay: FLIGHT_MS }));
          break;
        case "stole_discard":
          toHand(seat, card, pile, true);
          fromHand(seat, "thief", pile);
          break;
        case "stole_stack":
          send(card, was(spot), stack);
          fromHand(seat, "thief", pile);
          break;
        case "passed_hands":
          for (const from of state.seats.keys()) {
            const to = (from + event.direction + state.seats.length) % state.seats.length;
            send(undefined, hand(from), hand(to));
          }
          break;
        case "round_ended":
          // A moment to see the last card land, before the score sheet covers it.
          if (!calm()) flights.push(animate(board, [], { duration: 1200 }));
      }
    }
    return Promise.all(flights);
  };
}

/** A beat has a sound of its own. @param {import("../shell/game.js").GameEvent} event @param {State} state */
function sound({ kind, opponent }, { you }) {
  if (kind === "last_lap_started" || kind === "stopped") return "alert";
  if (kind === "passed_hands" || kind === "reversed") return "swap";
  if (kind === "took") return opponent === you ? "bad" : "flip";
  return kind === "tripled" ? "coin" : "card";
}
