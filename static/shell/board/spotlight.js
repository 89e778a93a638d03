/** Numbered rings over the controls that play an action, for a lesson or a bot's advice. */

import { h, keyed, set } from "../dom.js";

/**
 * The rings lie over the board and follow its controls, so a board needs no styles for them.
 * @param {HTMLElement} table A table screen's element.
 */
export function spotlight(table) {
  const element = h("div", { class: "spotlight", "aria-hidden": true });
  /** @type {string[]} */
  let selectors = [];
  let frame = 0;
  table.append(element);

  const controls = () =>
    selectors.flatMap((selector, at) => {
      const control = table.querySelector(selector);
      return control?.getClientRects().length ? [{ control, number: at + 1 }] : [];
    });

  function draw() {
    keyed(
      element,
      controls(),
      ({ number }) => `${number} of ${selectors.length}`,
      ({ number }) => h("div", {}, selectors.length > 1 && h("b", {}, number)),
      (ring, { control }) => {
        const { x, y, width, height } = control.getBoundingClientRect();
        const style = { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
        set(ring, { style });
      },
    );
    if (selectors.length) frame = requestAnimationFrame(draw);
  }

  return {
    /**
     * @param {string[]} wanted The controls' selectors, in order. An empty list removes the rings.
     */
    show(wanted) {
      selectors = wanted;
      cancelAnimationFrame(frame);
      draw();
    },
    /** The names of the ringed controls, for a screen reader. */
    names: () =>
      controls()
        .map(({ control }) => control.getAttribute("aria-label") ?? control.textContent)
        .join("; "),
  };
}
