/** The buttons that pick a seat's colour, in the lobby. */

import { h, keyed, set } from "../dom.js";
import { chip, colourName } from "../lib/seats.js";

/** @param {string} label @param {(colour: string) => void} pick */
export function colourPicker(label, pick) {
  const colours = h("div", { class: "colours", role: "group", "aria-label": label });
  const element = h("div", "field", h("span", "caption", label), colours);

  /**
   * @param {import("../game.js").State} state @param {number | null} seat Null hides the picker.
   */
  function show({ seats, table }, seat) {
    element.hidden = seat === null;
    keyed(
      colours,
      table.colours,
      (colour) => colour,
      (colour) =>
        h("button", { title: colourName(colour), onclick: () => pick(colour) }, chip(colour)),
      (button, colour) => {
        const owner = seats.findIndex((each) => each.colour === colour);
        // A bot's colour can be taken: the two swap.
        const taken = owner >= 0 && owner !== seat && !seats[owner].bot;
        set(button, { "aria-pressed": owner === seat, disabled: taken });
      },
    );
  }
  return { element, show };
}
