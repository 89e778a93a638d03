/**
 * Shows the screen that the server drew, and remembers a click on it, until hydrate.js takes over.
 * Every import here delays the first thing that a guest sees.
 */

import { recall, remember } from "../lib/storage.js";
import { isNewTo, tokenFor, visits } from "../net/tokens.js";

/** Fills in what this browser remembers. @param {HTMLElement} screen */
export function prefill(screen) {
  for (const input of screen.querySelectorAll("input")) {
    if (input.name === "beginner") input.checked = isNewTo(`${input.dataset.game}`);
    if (input.name !== "player") continue;
    input.value = recall("name", "");
    input.addEventListener("input", () => remember("name", input.value));
  }
}

/**
 * Whether the server's screen is right for this visitor. The server drew it without knowing their
 * chosen language or their tables.
 * @param {HTMLElement} screen
 */
function suitsVisitor({ lang, dataset }) {
  if (location.hash || recall("language", lang) !== lang) return false;
  // The visitor's tables will be inserted at the top of the home page, which would move its
  // buttons.
  if (dataset.path === "/") return !visits().some((visit) => !visit.gone);
  return !tokenFor(`${dataset.path}`.slice("/t/".length));
}

/** Marks one button as pressed, or none. @param {HTMLElement} screen @param {Element | null} button */
function notePress(screen, button) {
  for (const each of screen.querySelectorAll("button")) {
    each.toggleAttribute("data-pressed", each === button);
  }
}

const screen = document.getElementById("early");
if (screen) {
  document.documentElement.toggleAttribute("data-large-print", recall("large_print", false));
  prefill(screen);
  screen.hidden = !suitsVisitor(screen);
  screen.onclick = (event) => {
    const button = /** @type {Element} */ (event.target).closest("button");
    if (!button) return;
    event.preventDefault();
    notePress(screen, button);
  };
  // Typing cancels a pending click, so the form isn't submitted with a partial name.
  screen.oninput = ({ target }) => {
    if (/** @type {HTMLInputElement} */ (target).type === "text") notePress(screen, null);
  };
}
