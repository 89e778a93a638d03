/**
 * Shows the screen that the server drew, and remembers a click on it, until hydrate.js takes over.
 * Every import here delays the first thing that a guest sees.
 */

import { recall, remember } from "../lib/storage.js";
import { drawnForMe } from "../net/person.js";

/** @param {string} game */
export const isNewTo = (game) => !recall(`played.${game}`, false);

/** Fills in what this browser remembers. @param {HTMLElement} screen */
export function prefill(screen) {
  for (const input of screen.querySelectorAll("input")) {
    if (input.name === "beginner") input.checked = isNewTo(`${input.dataset.game}`);
    if (input.name !== "player" || input.defaultValue) continue;
    input.value = recall("name", "");
    input.addEventListener("input", () => remember("name", input.value));
  }
}

/**
 * Whether the server's screen is right for this visitor. It did not know which person this tab is,
 * nor what the browser has stored. A member goes straight to their seat.
 * @param {HTMLElement} screen
 */
function suitsVisitor({ lang, dataset }) {
  if (location.hash || recall("language", lang) !== lang) return false;
  if (!drawnForMe() || "member" in dataset || history.state?.pass || history.state?.visit) {
    return false;
  }
  // These tokens are about to be handed over, which changes the screen: see net/handover.js.
  const stored = [recall("tables", /** @type {any[]} */ ([]))].flat();
  return stored.every((each) => each?.offered && dataset.path !== `/t/${each.code}`);
}

/** Marks one button as pressed, or none. @param {HTMLElement} screen @param {Element | null} button */
function notePress(screen, button) {
  for (const each of screen.querySelectorAll("button")) {
    each.toggleAttribute("data-pressed", each === button);
  }
}

// These preloads start only now, so that they don't delay the first screen. The server also cannot
// know a language that only this browser has stored.
const { lang, dataset } = document.documentElement;
const stored = recall("language", lang);
const language = stored in JSON.parse(dataset.languages ?? "{}") ? stored : lang;
for (const link of document.querySelectorAll("link[data-href]")) {
  link.setAttribute("href", `${link.getAttribute("data-href")}`.replace("LANGUAGE", language));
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
