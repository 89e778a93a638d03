/**
 * Several people at one screen. Each gets one edge of the screen, turned to face them, with their
 * own buttons.
 */

import { h, keyed, set, write } from "../dom.js";
import { isKept, offerAnew } from "../input/grace.js";
import { onPress, rest } from "../input/presses.js";
import { toast } from "../lib/overlays.js";
import { seatBadge } from "../lib/seats.js";
import { t } from "../words.js";

/**
 * @typedef {import("../game.js").BoardState} State
 * @typedef {import("../game.js").Action} Action
 * @typedef {(action: Action, seat: number) => unknown} ActAs
 */

const NARROW = matchMedia("(max-width: 599px)");
const SHORT = matchMedia("(max-height: 480px)");
const SIDES = ["bottom", "left", "top", "right"];

/** The seats that are played on this device, its owner's first. @param {State} state */
export function localSeats({ you, legal, shared = [] }) {
  return you === null ? shared : [{ seat: you, legal }, ...shared];
}

/**
 * The state as a shared screen shows it. Nobody is "you", so everyone is named as for a spectator.
 * The board offers the moves of the person whose turn it is.
 * @param {State} state @returns {State}
 */
export function forEveryoneHere(state) {
  if (!state.shared) return state;
  const shared = localSeats(state);
  const legal = shared.find(({ seat }) => seat === state.timer?.mover)?.legal ?? [];
  return { ...state, you: null, legal, shared };
}

/**
 * Each person's side, clockwise. A phone has room only at its two short ends.
 * @param {number} count
 */
function sidesFor(count) {
  if (count > 2 && !NARROW.matches && !SHORT.matches) return SIDES;
  const [near, far] = SHORT.matches ? ["left", "right"] : ["bottom", "top"];
  return count > 3 ? [near, near, far, far] : [near, far, far];
}

/** @param {import("../game.js").Game} game @param {number} seat @param {ActAs} act */
function edge(game, seat, act) {
  const badge = seatBadge();
  const turn = h("small");
  const buttons = h("div", "edge-buttons");
  const element = h("section", "edge", h("p", {}, badge.element, turn), buttons);
  /** By kind, what a press would do. @type {Map<string, {action?: Action, whyNot: string}>} */
  const meanings = new Map();

  /** @param {{kind: string, label: string}} reaction @param {number} index */
  function button({ kind, label }, index) {
    const made = h(
      "button",
      { class: index ? "button" : "button primary", "data-kind": kind },
      label,
    );
    onPress(
      made,
      () => meanings.get(kind),
      ({ action, whyNot }) => {
        if (!action) return toast(whyNot);
        rest(made);
        act(action, seat);
      },
    );
    return made;
  }

  /**
   * @param {State} state @param {Action[]} legal @param {number} key The digit key that presses the
   *   main button.
   */
  function show(state, legal, key) {
    const { name, colour } = state.seats[seat];
    const moving = state.timer?.mover === seat;
    badge.show(state.seats[seat]);
    write(turn, moving ? t("your_turn") : "");
    set(element, { "aria-label": name, "data-colour": colour, "data-moving": moving });
    const reactions = game.reactions?.(state, seat) ?? [];
    keyed(
      buttons,
      reactions,
      ({ kind }) => kind,
      button,
      (made, { kind, whyNot, idle }, index) => {
        const action = legal.find((each) => each.kind === kind);
        meanings.set(kind, { action, whyNot: t("moves.for", { name, text: whyNot }) });
        if (action && isKept(made)) offerAnew(made);
        set(made, { "data-idle": idle });
        set(made, { "aria-disabled": !action, "aria-keyshortcuts": index ? null : key });
      },
    );
  }
  return { element, show };
}

/** @param {import("../game.js").Game} game @param {ActAs} act @param {AbortSignal} signal */
export function edges(game, act, signal) {
  const sides = SIDES.map((side) => h("div", { class: "edges", "data-side": side }));
  /** @type {ReturnType<typeof edge>[]} */
  const bySeat = [];
  /** @type {State | undefined} */
  let last;

  /** @param {State} state As `forEveryoneHere` gives it. */
  function show(state) {
    last = state;
    const { shared = [] } = state;
    for (const [at, { seat, legal }] of shared.entries()) {
      bySeat[seat] ??= edge(game, seat, act);
      bySeat[seat].show(state, legal, at + 1);
    }
    const chosen = sidesFor(shared.length);
    for (const side of sides) {
      const here = shared.filter((_, at) => chosen[at] === side.dataset.side);
      keyed(
        side,
        here,
        ({ seat }) => seat,
        ({ seat }) => bySeat[seat].element,
      );
    }
  }
  for (const size of [NARROW, SHORT]) {
    size.addEventListener("change", () => last && show(last), { signal });
  }
  return { elements: sides, show };
}
