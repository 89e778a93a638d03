/** A card as an element, and in words. */

import { fill, h } from "../shell/dom.js";
import { artwork } from "../shell/lib/artwork.js";
import { number } from "../shell/words.js";
import { BACK, face, GLYPHS, marksOf, parts, stacked } from "./art.js";
import { t } from "./view.js";

/** @typedef {import("./view.js").Stack} Stack */

/** @param {string} markup */
const drawn = (markup) => artwork(100, 140, markup, "ar-card ar-art");

/** @param {string} [card] Without one, it is face down. */
export const picture = (card) => drawn(card ? face(card) : BACK);
/** @param {Stack} stack */
export const stackPicture = (stack) => drawn(stacked(stack));
/** @param {string} card */
export const glyph = (card) => artwork(80, 80, GLYPHS[card], "ar-glyph ar-art");

/**
 * Names a button by its content: the words drawn on a card would contradict an `aria-label`.
 * @param {Element} button @param {string} name @param {() => Element[]} draw Run if the name changed.
 */
export function drawNamed(button, name, draw) {
  if (button.firstChild?.textContent !== name) fill(button, h("span", "sr-only", name), draw());
}

/** As a heading, or within a sentence. @param {string} card @param {"name" | "the"} [form] */
export function cardName(card, form = "name") {
  const coloured = parts(card);
  if (!coloured) return t(`form.${form}.action`, { name: t(`card.${card}.name`) });
  const colour = t(`adjective.${coloured.colour}`);
  return t(`form.${form}.coloured`, { face: coloured.face, colour });
}

/** What a card does. @param {string} card @param {string} variant */
export function about(card, variant) {
  if (card in GLYPHS) return t(`card.${card}.${t.has(`card.${card}.does`) ? "does" : variant}`);
  if (card.endsWith("minus")) return t("card.minus.does");
  return t(`card.${card.endsWith("x2") ? "x2" : "value"}.${variant}`);
}

/** @param {Stack} stack */
export const worth = ({ points = 0, factor = 1 }) => (factor > 1 ? `×${factor}` : number(points));

/** @param {Stack} stack */
export function stackName(stack) {
  const cards = [stack.card, ...marksOf(stack)].map((card) => cardName(card)).join(" + ");
  return t(stack.cancelled ? "stack.cancelled" : "stack.worth", { cards, worth: worth(stack) });
}
