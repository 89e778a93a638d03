/** Takes over a page that the server drew. Its controls stay put: a finger may be on one. */

import { entrance, keepName } from "./layout.js";

/** The page that `early.js` shows, until it is taken over. */
export const earlyPage = () =>
  /** @type {HTMLElement | null} */ (document.querySelector("#early:not([hidden])"));

/**
 * Call it once the controls have their handlers: a press that came before them is made again.
 * @param {HTMLElement} page
 * @returns {import("./layout.js").Screen}
 */
export function takeOver(page) {
  page.removeAttribute("id");
  page.onclick = null;
  keepName(/** @type {HTMLInputElement} */ (page.querySelector("input")));
  page.firstElementChild?.replaceWith(entrance("").children[0]);
  const pressed = /** @type {HTMLElement | null} */ (page.querySelector("[data-pressed]"));
  pressed?.removeAttribute("data-pressed");
  pressed?.click();
  return { element: page };
}
