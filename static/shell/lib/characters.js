/** The character of each level of bot. Its name comes from app/tables/characters.py. */

import { h, svg } from "../dom.js";
import { t } from "../words.js";

/** @type {Record<string, string>} */
const NAMES = JSON.parse(document.documentElement.dataset.botNames ?? "{}");

const INK = "#22140f";

/** @param {string} colour @param {string} path */
const shape = (colour, path) => `<path fill="${colour}" d="${path}"/>`;

/** @param {string} colour @param {number} width @param {string} path */
const line = (colour, width, path) =>
  `<path fill="none" stroke="${colour}" stroke-width="${width}" stroke-linecap="round" stroke-linejoin="round" d="${path}"/>`;

/** Two discs, each `apart` from the middle. @param {string} colour @param {number} size @param {number} apart @param {number} y */
const pair = (colour, size, apart, y) =>
  line(colour, size, `M${16 - apart} ${y}h.01m${2 * apart} 0h.01`);

/** Each face is drawn on a square of 32. @type {Record<string, string[]>} */
const FACES = {
  // A puppy.
  easy: [
    line("#f6dfb4", 24, "M16 16v1.5"),
    line("#b9773e", 7, "M7.5 7 3.5 18M24.5 7l4 11"),
    line("#e0b277", 8, "M20.5 14h.01"),
    pair(INK, 3.2, 4.5, 14.5),
    line("#f2788a", 4, "M16 25v2"),
    shape(INK, "M13 18.5h6q0 3.5-3 3.5t-3-3.5"),
    line(INK, 1.3, "M11.5 23q2.5 2.5 4.5-1 2 3.5 4.5 1"),
  ],
  // A robot.
  normal: [
    line("#8cc8ff", 1.6, "M16 9V4"),
    line("#ff9c8f", 4.5, "M16 3h.01"),
    line("#4f8fd0", 4, "M2.5 16v5M29.5 16v5"),
    shape("#8cc8ff", "M9 8h14q6 0 6 6v10q0 6-6 6H9q-6 0-6-6V14q0-6 6-6"),
    line("#15304d", 6, "M9.5 14.5h13v9h-13zM10 19h12"),
    shape("#9dffd0", "M10 14h4v5h-4zm8 0h4v5h-4zm-7 7h2v1.5h6V21h2v3.5H11z"),
  ],
  // A fox.
  hard: [
    shape("#f68b2c", "m3 1 10 7h6l10-7v13l3 6-16 11L0 20l3-6z"),
    shape("#6b3012", "m5 5 5 4-5 3zm22 0-5 4 5 3z"),
    shape("#fff4e0", "M0 20q11-3 16 7 5-10 16-7L16 31z"),
    line(INK, 2.2, "m8 15 5 2.5m11-2.5-5 2.5"),
    line("#ffd9a0", 1.3, "m17 9-2.5 2.5h3L15 14"),
    line(INK, 4.5, "M16 27h.01"),
  ],
  // A raccoon.
  expert: [
    pair("#b4b8bf", 10, 10, 7),
    pair("#3b3b45", 5, 10, 7),
    shape("#b4b8bf", "M16 5q12 0 16 16-7 9-16 9T0 21Q4 5 16 5"),
    line("#fff", 9.5, "M11.5 14.5 7.5 17m13-2.5 4 2.5M16 23v2"),
    line("#26262e", 8, "m5.5 19 6-3h9l6 3"),
    pair("#fff", 4.4, 5, 16.5),
    pair(INK, 2.2, 4.5, 16.5),
    line(INK, 3.4, "M15.5 23h1"),
    line(INK, 1.2, "M14 26.5q3 1 5-1.2"),
  ],
  // An owl.
  master: [
    shape("#9a6fe0", "m2 2 8 4q6-2 12 0l8-4-1 9q6 20-13 20T3 11z"),
    pair("#f3e9ff", 13, 6.2, 16),
    pair("#ffc247", 8.5, 6.2, 16),
    pair(INK, 4.5, 6, 16.3),
    line("#3d2470", 2.6, "m4 9.5 12 4.5 12-4.5"),
    shape("#f68b2c", "m16 18 2.8 3-2.8 5.5-2.8-5.5z"),
  ],
};

/** @param {string} level */
export const characterName = (level) => NAMES[level];

/** It is 1.5em wide, like a seat's chip. @param {string} level */
export const portrait = (level) => svg("0 0 32 32", FACES[level].join(""), "portrait");

/** A character's face, name and level, one above the other. @param {string} level */
export const characterCard = (level) =>
  h(
    "span",
    "character",
    portrait(level),
    characterName(level),
    " ",
    h("small", {}, t(`level.${level}`)),
  );
