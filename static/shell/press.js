/** Presses that mean what they meant when they began, whatever other players do meanwhile. */

import { recall } from "./lib/storage.js";

/** @type {{path: EventTarget[], overtaken: boolean} | null} */
let gesture = null;
let pressedAt = 0;

/** @param {Event} event */
function begin(event) {
  gesture = { path: event.composedPath(), overtaken: false };
  pressedAt = event.timeStamp;
}
addEventListener("pointerdown", begin, true);
addEventListener("keydown", begin, true);
addEventListener(
  "click",
  (event) => {
    // A finger's click goes to whatever is under it on lifting, which may have only just come.
    const control = /** @type {Element} */ (event.target).closest("button, a");
    if (event.detail && gesture?.overtaken && control && !gesture.path.includes(control)) {
      event.stopPropagation();
      event.preventDefault();
    }
    if (event.isTrusted) pressedAt = event.timeStamp;
    gesture = null;
  },
  true,
);

/** The table screen calls this as it shows a new state. */
export function tableChanged() {
  if (gesture) gesture.overtaken = true;
}

/** When the press now being handled happened, by the clock of `performance.now()`. */
export function pressTime() {
  const now = performance.now();
  return now - pressedAt < 250 ? pressedAt : now;
}

/**
 * Runs `then` on a tap, a click or a key, provided that `meaning()` is the same as when the press
 * began, and is not null. A meaning is plain data, such as an action.
 *
 * A button with `aria-keyshortcuts="c"` is also pressed by that key, anywhere at the table.
 * @template Meaning
 * @param {HTMLElement} element
 * @param {() => Meaning | null | undefined} meaning
 * @param {(meant: Meaning) => void} then
 */
export function onPress(element, meaning, then) {
  /** @type {string | null} */
  let began = null;
  const note = () => {
    began = JSON.stringify(meaning() ?? null);
  };
  const drop = () => {
    began = null;
  };
  element.addEventListener("pointerdown", note);
  element.addEventListener("pointercancel", drop);
  element.addEventListener("keydown", (event) => {
    if (event.key !== " " && event.key !== "Enter") drop();
    // A held key must not play the next card too.
    else if (event.repeat) event.preventDefault();
    else note();
  });
  element.addEventListener("blur", drop);
  element.addEventListener("click", (event) => {
    const meant = meaning();
    const same = began === null || !event.isTrusted || began === JSON.stringify(meant);
    drop();
    if (meant != null && same) then(meant);
  });
}

/** Presses the button that has this key for its shortcut. @param {KeyboardEvent} event */
export function pressShortcut(event) {
  const typing = /** @type {Element} */ (event.target).closest?.("input, dialog");
  const chord = event.ctrlKey || event.metaKey || event.altKey;
  if (typing || chord || event.repeat || !recall("keys", true)) return;
  for (const button of document.querySelectorAll("button[aria-keyshortcuts]:enabled")) {
    const keys = button.getAttribute("aria-keyshortcuts")?.toLowerCase().split(" ");
    if (keys?.includes(event.key.toLowerCase()) && !button.closest("[inert], [hidden]")) {
      event.preventDefault();
      return /** @type {HTMLElement} */ (button).click();
    }
  }
}
