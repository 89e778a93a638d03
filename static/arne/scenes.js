/** The pictures of the primer and the rules, made of the cards themselves. */

import { svg } from "../shell/dom.js";
import { BACK, face, moved, stacked, text } from "./art.js";

/** @param {string} markup @param {number} x @param {number} y Of the card's centre. */
const at = (markup, x, y, turn = 0, scale = 1) =>
  moved(
    `translate(${x} ${y}) rotate(${turn}) scale(${scale}) translate(-50 -70)`,
    `<rect x="-1" y="4" width="104" height="140" rx="12" fill="#0005"/>${markup}`,
  );

/** @param {string} d */
const arrow = (d) => `<path d="${d}" fill="none" stroke="#ffc247" stroke-width="8"/>`;

/** @param {string} markup */
const scene = (markup) => svg("0 0 400 300", markup, "ar-art ar-scene");

/** @param {string} colour */
const rack = (colour) =>
  `<rect x="14" y="14" width="372" height="140" rx="16" fill="var(--${colour})" fill-opacity=".3" stroke="var(--${colour})" stroke-width="3"/>`;

export const SCENES = {
  lay: (colour = "red") =>
    scene(
      rack(colour) +
        at(face(`${colour}_200`), 74, 84, 0, 0.84) +
        at(face(`${colour}_50`), 168, 84, 0, 0.84) +
        at(face(`${colour}_500`), 200, 212, 8, 1.1) +
        arrow("M280 220q50-20 40-120m-20 22 19-26 24 20"),
    ),
  black: () =>
    scene(
      at(stacked({ id: 0, card: "blue_1000", crashed: true, cancelled: true }), 200, 96, 0, 1.2) +
        at(face("thief"), 78, 200, -14, 1.15) +
        at(face("crash"), 322, 200, 14, 1.15) +
        arrow("M350 100q-10-50-66-44m18-18-22 18 20 20"),
    ),
  score: () =>
    scene(
      rack("red") +
        at(face("red_500"), 84, 84, 0, 0.84) +
        at(face("red_minus"), 200, 84, 0, 0.84) +
        at(face("red_x2"), 316, 84, 0, 0.84) +
        text("(500 − 200) × 2", 200, 208, 38, "#fdf3e3", 360) +
        text("= 600", 200, 274, 60, "#ffc247", 360),
    ),
  end: () =>
    scene(
      at(BACK, 120, 150, -6, 1.4) +
        at(face("lock"), 280, 150, 8, 1.4) +
        `<circle cx="60" cy="60" r="36" fill="#ffc247"/>${text("1", 60, 78, 50, "#16131a")}`,
    ),
};
