/**
 * The grace period after someone else's move. A control whose action that move made illegal is
 * *kept*: it has `data-kept`, and keeps its old meaning. A late press then loses the race that it
 * was aimed at, instead of hitting something else.
 */

/**
 * @typedef {import("../game.js").BoardState} State
 * @typedef {{meaning: () => unknown, run: (meant: any) => void}} Control
 *
 * What a press on a control meant at one version.
 * @typedef {object} Press
 * @property {unknown} meant
 * @property {string} json
 * @property {string | undefined} action The legal action that `meant` holds, if any, as JSON.
 * @property {number} version
 */

export const GRACE_MS = 1000;
/** A press that begins sooner than this after a change cannot be an answer to it. */
const REACTION_MS = 300;

/** Every element that `onPress` listens to. @type {WeakMap<EventTarget, Control>} */
export const controls = new WeakMap();

/** @type {Map<Element, Press & {expired?: boolean}>} */
const kept = new Map();
let shown = { version: 0, legal: /** @type {string[]} */ ([]), redraw() {} };
let fingerDown = false;
let redrawOwed = false;

/** @param {Element} element @returns {Press} */
export function pressOn(element) {
  const old = kept.get(element);
  if (old) return old;
  const meant = controls.get(element)?.meaning() ?? null;
  const json = JSON.stringify(meant);
  const action = shown.legal.find((each) => json.includes(each));
  return { meant, json, action, version: shown.version };
}

/** Whether the action that a press holds is no longer legal. @param {Press} press */
export const isLost = ({ action }) => !!action && !shown.legal.includes(action);

/**
 * Call this just before a board shows a state.
 * @param {State} next
 * @param {Element | null} board The board, if `next` comes from someone else's move. Otherwise
 *   null.
 * @param {() => void} redraw Shows the state again, once the board is free to change.
 */
export function beforeShowing(next, board, redraw) {
  const elements = [...(board?.querySelectorAll("*") ?? [])].filter((each) => controls.has(each));
  const presses = new Map(elements.map((element) => [element, pressOn(element)]));
  const offered = [next, ...(next.shared ?? [])].flatMap((seat) => seat.legal);
  const legal = offered.map((action) => JSON.stringify(action));
  shown = { version: next.version, legal, redraw };
  redrawOwed ||= fingerDown;
  for (const [element, press] of presses) {
    if (kept.has(element) || !isLost(press)) continue;
    kept.set(element, press);
    element.toggleAttribute("data-kept", true);
    expireIn(element, GRACE_MS);
  }
}

/** @param {Element} element @param {number} ms */
function expireIn(element, ms) {
  const press = kept.get(element);
  if (!press) return;
  setTimeout(() => {
    press.expired = true;
    sweep();
  }, ms);
}

function sweep() {
  if (fingerDown) return;
  for (const [element, { expired }] of kept) {
    if (!expired) continue;
    kept.delete(element);
    element.removeAttribute("data-kept");
    redrawOwed = true;
  }
  if (!redrawOwed) return;
  redrawOwed = false;
  shown.redraw();
}

/** Ends every grace period now. */
export function endGrace() {
  for (const press of kept.values()) press.expired = true;
  sweep();
}

/** A grace period never ends while a finger is down. @param {boolean} down */
export function setFingerDown(down) {
  fingerDown = down;
  sweep();
}

/**
 * Whether a control is kept. If so, the board must leave it in place and enabled, with the same
 * label.
 * @param {Element} element
 */
export const isKept = (element) => kept.has(element);

/** Whether a press is under way or may be coming, so that a board should move no control. */
export const mustHoldStill = () => fingerDown || kept.size > 0;

/**
 * Call this when a control now offers an action in a new race. If the control is kept, it is
 * released after a human reaction time, so that its player doesn't start the new race late.
 * @param {Element} element
 */
export const offerAnew = (element) => expireIn(element, REACTION_MS);
