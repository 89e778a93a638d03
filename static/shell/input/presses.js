/** Presses that mean what they meant when they began, whatever other players do meanwhile. */

import { toast } from "../lib/overlays.js";
import { recall } from "../lib/storage.js";
import { t } from "../words.js";
import { beginPlay, controls, endGrace, isLost, pressOn, setFingerDown } from "./grace.js";

/**
 * @typedef {import("./grace.js").Press} Press
 *
 * One press of a finger, a mouse button or the space bar, from going down until its click event.
 * @typedef {object} Gesture
 * @property {EventTarget[]} path What it went down on.
 * @property {{element: Element, box: DOMRect, press: Press}} [aim] The control there, if any.
 * @property {number} [pointer]
 * @property {number} [liftedAt]
 * @property {boolean} [overtaken] The table has changed since it began, or another finger is down.
 * @property {boolean} [answered] It was handled when the finger lifted, so its click is ignored.
 */

/** A click follows the lift of a finger within this time, if it comes at all. */
const CLICK_MS = 150;
/** On a quick line, the answer to a tap is back before the second half of a double tap. */
export const DOUBLE_TAP_MS = 400;

/** @type {Gesture | null} */
let gesture = null;
/**
 * The fingers that were already down when the current gesture began, by pointer id.
 * @type {Map<unknown, Gesture>}
 */
const otherFingers = new Map();
let pressedAt = 0;
/** @type {number | undefined} */
let lateFor;
let clickTimer = 0;
/** @type {(() => void)[]} */
const afterClick = [];

/** @param {PointerEvent | KeyboardEvent} event */
function begin(event) {
  pressedAt = event.timeStamp;
  if ("key" in event && event.repeat) return;
  // Browsers fire no click while several fingers are down, so each is handled when it lifts.
  const overtaken = "pointerType" in event && event.pointerType === "touch" && !event.isPrimary;
  if (!overtaken) otherFingers.clear();
  else if (gesture && !gesture.liftedAt) {
    otherFingers.set(gesture.pointer, { ...gesture, overtaken });
  }
  end();
  gesture = null;
  if ("key" in event ? event.key !== " " : event.button !== 0) return;
  const path = event.composedPath();
  const element = /** @type {Element | undefined} */ (path.find((each) => controls.has(each)));
  const aim = element && { element, box: element.getBoundingClientRect(), press: pressOn(element) };
  gesture = { path, aim, overtaken, pointer: "key" in event ? undefined : event.pointerId };
  setFingerDown(true);
}

/**
 * If the table changed during a press, the press is handled here, because its control may be gone
 * and get no click.
 * @param {PointerEvent | KeyboardEvent} event
 */
function lift(event) {
  const pointer = "key" in event ? undefined : event.pointerId;
  const lifted = otherFingers.get(pointer) ?? gesture;
  if (!lifted || lifted.liftedAt || lifted.pointer !== pointer) return;
  if ("key" in event && event.key !== " ") return;
  pressedAt = lifted.liftedAt = event.timeStamp;
  if (lifted === gesture) clickTimer = setTimeout(end, CLICK_MS);
  const { aim, overtaken } = lifted;
  if (!aim || !overtaken || !("key" in event || within(aim.box, event))) return;
  lifted.answered = true;
  answer(aim.element, aim.press);
}

/** @param {DOMRect} box @param {PointerEvent} point */
const within = (box, { x, y }) =>
  x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;

/** @param {MouseEvent} event */
function click(event) {
  if (!event.isTrusted) return;
  pressedAt = event.timeStamp;
  const ended = gesture;
  gesture = null;
  // The gesture ends after this event, so that the control gets its click before the board moves or
  // a pong is sent.
  clearTimeout(clickTimer);
  clickTimer = setTimeout(end);
  // A screen reader's click has no gesture. It must not be matched with an old gesture that got no
  // click.
  if (!ended?.overtaken || pressedAt - (ended.liftedAt ?? 0) > 3 * CLICK_MS) return;
  const { aim, answered, path } = ended;
  // A finger's click goes to whatever is under it on lifting, which may have only just come.
  const control = /** @type {Element} */ (event.target).closest("button, a");
  if (!answered && (!control || (!aim && path.includes(control)))) return;
  event.stopPropagation();
  event.preventDefault();
  if (answered) return;
  if (aim) answer(aim.element, aim.press);
  else toast(t("press.changed"));
}

function end() {
  clearTimeout(clickTimer);
  clickTimer = 0;
  setFingerDown(false);
  for (const waiting of afterClick.splice(0)) waiting();
}

addEventListener("pointerdown", begin, true);
addEventListener("keydown", begin, true);
addEventListener("pointerup", lift, true);
addEventListener("keyup", lift, true);
addEventListener("click", click, true);
addEventListener("pointercancel", end, true);
addEventListener("blur", end);

/**
 * Runs the control's handler with what the press meant, or tells the player why it can't.
 * @param {Element} element @param {Press} press
 */
function answer(element, press) {
  if (element.hasAttribute("data-resting")) return;
  const changed = !isLost(press) && press.json !== pressOn(element).json;
  if (changed || !press.json) return toast(t("press.changed"));
  if (press.meant === null) return toast(t("press.nothing"));
  if (isLost(press)) lateFor = press.version;
  else {
    setFingerDown(false);
    // Whoever presses an action that is legal now has seen the change.
    if (press.action) endGrace();
    else beginPlay();
  }
  try {
    controls.get(element)?.run(press.meant);
  } finally {
    lateFor = undefined;
  }
}

/**
 * Call this when a press has sent a move. The control then ignores the second half of a double tap,
 * which would find it with a new meaning.
 * @param {Element} element
 */
export function rest(element) {
  element.toggleAttribute("data-resting", true);
  setTimeout(() => element.removeAttribute("data-resting"), DOUBLE_TAP_MS);
}

/** The table screen calls this as it shows a new state. */
export function tableChanged() {
  if (gesture) gesture.overtaken = true;
}

/** When the press now being handled happened, by the clock of `performance.now()`. */
function pressTime() {
  const now = performance.now();
  return now - pressedAt < 250 ? pressedAt : now;
}

/** If the press now being handled is for an action that has gone: the version that offered it. */
export const lateVersion = () => lateFor;

/** Runs `then` once every press made so far has been handled. @param {() => void} then */
function afterPresses(then) {
  if (clickTimer) afterClick.push(then);
  else then();
}

/** @type {import("../net/connection.js").PressTiming} */
export const pressTiming = { afterPresses, lateVersion, pressTime };

/**
 * Runs `then` on a tap, a click or a key, with what `meaning()` gave when the press began. A
 * meaning is plain data, such as an action.
 *
 * If the meaning is or contains one of `legal`, it stays valid for a second after another player's
 * move makes that action illegal. `stage.act` then sends it with the older version number, and the
 * player is told who was quicker. If any other meaning changes during a press, or is null, the
 * player is told so and `then` does not run.
 *
 * A button with `aria-keyshortcuts="c"` is also pressed by that key, anywhere at the table.
 * @template Meaning
 * @param {HTMLElement} element
 * @param {() => Meaning | null | undefined} meaning
 * @param {(meant: Meaning) => void} then
 */
export function onPress(element, meaning, then) {
  controls.set(element, { meaning, run: then });
  element.addEventListener("keydown", (event) => {
    // A held key must not play the next card too.
    if (event.repeat && (event.key === " " || event.key === "Enter")) event.preventDefault();
  });
  element.addEventListener("click", () => answer(element, pressOn(element)));
}

/**
 * The digit or Latin letter that a key stands for. On AZERTY the digits need Shift, and some layouts
 * have no Latin letters, so for those the key's position decides.
 * @param {KeyboardEvent} event
 */
function shortcutOf({ key, code }) {
  const position = /^(?:Digit|Key)(.)$/.exec(code)?.[1];
  const foreign = code.startsWith("Digit") || /^(?![a-z])\p{L}$/iu.test(key);
  return ((foreign && position) || key).toLowerCase();
}

/** Presses the button that has this key for its shortcut. @param {KeyboardEvent} event */
export function pressShortcut(event) {
  const typing = /** @type {Element} */ (event.target).closest?.("input, dialog");
  const chord = event.ctrlKey || event.metaKey || event.altKey;
  if (typing || chord || event.repeat || !recall("keys", true)) return;
  for (const button of document.querySelectorAll("button[aria-keyshortcuts]:enabled")) {
    const keys = button.getAttribute("aria-keyshortcuts")?.toLowerCase().split(" ");
    if (keys?.includes(shortcutOf(event)) && !button.closest("[inert], [hidden]")) {
      event.preventDefault();
      return /** @type {HTMLElement} */ (button).click();
    }
  }
}
