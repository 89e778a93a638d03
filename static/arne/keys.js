/** The board by keyboard: arrows walk the hand or the lit targets, and focus is never dropped. */

import { onBoardKey, walk } from "../shell/input/keys.js";

/** @param {HTMLElement} board @param {AbortSignal} signal Stops listening. */
export function keyboard(board, signal) {
  /** @param {string} selector @returns {HTMLElement[]} */
  const all = (selector) => [
    .../** @type {NodeListOf<HTMLElement>} */ (board.querySelectorAll(selector)),
  ];
  const MAIN = ".ar-main:not([hidden])";
  let place = 0;

  const onKey = (/** @type {(event: KeyboardEvent) => void} */ then) =>
    onBoardKey(board, then, signal);
  const onEscape = (/** @type {() => void} */ then) =>
    onKey(({ key }) => key === "Escape" && then());

  onKey((event) =>
    walk(event, all(`${all("[data-lit]").length ? "[data-lit]" : ".ar-held"}, ${MAIN}`)),
  );

  function toHand() {
    const cards = all(".ar-held");
    (cards[place] ?? cards.at(-1) ?? all(".ar-discards")[0]).focus({ preventScroll: true });
  }

  /** Runs a change. If it takes away what had the focus, the hand gets it. @param {() => void} change */
  function keepingFocus(change) {
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    const within = board.contains(focused);
    if (focused?.matches(".ar-held")) place = all(".ar-held").indexOf(focused);
    change();
    if (!within) return;
    if (!focused.isConnected || focused.matches(":disabled, [hidden], [inert] *")) toHand();
    else if (document.activeElement !== focused) focused.focus({ preventScroll: true });
  }

  /** @param {boolean} confirms Whether the main button would play the picked card. */
  const toTarget = (confirms) => all(confirms ? MAIN : "[data-lit]")[0]?.focus();
  return { keepingFocus, toHand, toTarget, onEscape };
}
