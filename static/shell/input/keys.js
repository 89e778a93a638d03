/** Keyboard control of a board. It works even when the focus is not yet in the board. */

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/**
 * The board ignores keys in these elements. It also ignores them in a replay, where the arrows step
 * through the match.
 */
const OWN_KEYS = "input, select, textarea, dialog, .scroller, .chat-home";

/** @param {HTMLElement} board @param {(event: KeyboardEvent) => void} then @param {AbortSignal} signal */
export function onBoardKey(board, then, signal) {
  /** @param {KeyboardEvent} event */
  function listen(event) {
    const taken = /** @type {Element} */ (event.target).closest?.(OWN_KEYS);
    if (!taken && board.isConnected && !board.closest("[inert], .replay")) then(event);
  }
  addEventListener("keydown", listen, { signal });
}

/** If the key is an arrow, moves the focus along these controls. @param {KeyboardEvent} event @param {HTMLElement[]} controls */
export function walk(event, controls) {
  const step = STEPS[event.key];
  if (!step || event.altKey || event.metaKey || !controls.length) return;
  event.preventDefault();
  const at = controls.indexOf(/** @type {HTMLElement} */ (document.activeElement));
  controls.at(at < 0 ? Math.min(step, 0) : (at + step) % controls.length)?.focus();
}
