/**
 * The grace period after someone else's move. A control whose action that move made illegal is
 * *kept*: it has `data-kept`, and keeps its old meaning. A late press then loses the race that it
 * was aimed at, instead of hitting something else.
 *
 * A play of several taps may only begin after the move, when no control holds its action yet. So
 * the actions that the move took away are remembered too, and the board holds still meanwhile.
 */

/**
 * @typedef {import("../game.js").BoardState} State
 * @typedef {{meaning: () => unknown, run: (meant: any) => void}} Control
 *
 * What a press on a control meant at one version.
 * @typedef {object} Press
 * @property {unknown} meant
 * @property {string} json Empty if the control has only just come.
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
/**
 * The actions that other players' moves have just made illegal, by their JSON, each with the last
 * version that offered it and the time when it went.
 * @type {Map<string, {version: number, at: number, until: number}>}
 */
const lost = new Map();
/** No control may move before this time. It is 0 once the grace period has ended. */
let stillUntil = 0;
let shown = { version: 0, legal: /** @type {string[]} */ ([]), redraw() {} };
let expiredUntil = 0;
let fingerDown = false;
let redrawOwed = false;

/** @param {Element} element @returns {Press} */
export function pressOn(element) {
  const old = kept.get(element);
  if (old) return old;
  const meant = controls.get(element)?.meaning() ?? null;
  const json = JSON.stringify(meant);
  const action = [...shown.legal, ...lost.keys()].find((each) => json.includes(each));
  return { meant, json, action, version: lost.get(action ?? "")?.version ?? shown.version };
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
  if (board) {
    const at = performance.now();
    const { version } = shown;
    stillUntil = at + GRACE_MS;
    for (const action of shown.legal) lost.set(action, { version, at, until: stillUntil });
    setTimeout(expire, GRACE_MS, stillUntil);
  }
  for (const action of legal) lost.delete(action);
  shown = { version: next.version, legal, redraw };
  redrawOwed ||= fingerDown;
  for (const [element, press] of presses) {
    if (!kept.has(element) && isLost(press)) keep(element, press, GRACE_MS);
  }
}

/** @param {Element} element @param {Press} press @param {number} ms */
function keep(element, press, ms) {
  kept.set(element, press);
  element.toggleAttribute("data-kept", true);
  expireIn(element, ms);
}

/** Ends the grace periods that last until this time. @param {number} time */
function expire(time) {
  expiredUntil = Math.max(expiredUntil, time);
  sweep();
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
  for (const [action, { until }] of lost) {
    if (until > expiredUntil) continue;
    lost.delete(action);
    redrawOwed = true;
  }
  if (stillUntil && stillUntil <= expiredUntil) {
    stillUntil = 0;
    redrawOwed = true;
  }
  if (!redrawOwed) return;
  redrawOwed = false;
  shown.redraw();
}

/** Ends every grace period now. */
export function endGrace() {
  redrawOwed ||= stillUntil > 0 || lost.size > 0;
  stillUntil = 0;
  lost.clear();
  releaseKept();
}

function releaseKept() {
  for (const press of kept.values()) press.expired = true;
  sweep();
}

/**
 * Call this for a press that may be the first tap of a play. Its player may still be a move behind,
 * so the lost actions get a whole grace period for the next tap.
 */
export function beginPlay() {
  if (stillUntil) {
    stillUntil = performance.now() + GRACE_MS;
    for (const entry of lost.values()) entry.until = stillUntil;
    setTimeout(expire, GRACE_MS, stillUntil);
  }
  releaseKept();
}

/**
 * The actions that other players have just made illegal. A control may hold one in its meaning, and
 * a press on it then loses the race. `unseen` says that the action went while the play was under
 * way, or too shortly before it for anyone to react.
 * @param {number} begunAt When the play's first tap was made, by `performance.now()`.
 * @returns {{action: import("../game.js").Action, unseen: boolean}[]}
 */
export const lostActions = (begunAt) =>
  [...lost].map(([json, { at }]) => ({
    action: JSON.parse(json),
    unseen: begunAt > at - GRACE_MS && begunAt < at + REACTION_MS,
  }));

/**
 * Call this when another player's move puts a control where a different one was. Until a person
 * could have reacted, a press on it only says that the table has changed.
 * @param {Element} element
 */
export function tookAPlace(element) {
  if (stillUntil)
    keep(element, { meant: null, json: "", action: undefined, version: 0 }, REACTION_MS);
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
export const mustHoldStill = () => fingerDown || kept.size > 0 || stillUntil > 0;

/**
 * Call this when a control now offers an action in a new race. If the control is kept, it is
 * released after a human reaction time, so that its player doesn't start the new race late.
 * @param {Element} element
 */
export const offerAnew = (element) => expireIn(element, REACTION_MS);
