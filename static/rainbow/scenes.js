/** Pictures made of the cards and drawings: the sky, and the rules' illustrations. */

import { svg } from "../shell/dom.js";
import { arch, at, COIN, cloud, disc, EMBLEMS, label, sparkle, stroke } from "./art.js";
import { BACK, face, rainbowFace } from "./cards.js";
import { t } from "./view.js";

/** Scattered, but the same each time. @param {number} count @param {number} width @param {number} height */
const stars = (count, width, height) =>
  Array.from({ length: count }, (_, i) =>
    at(
      ((i * 0.618) % 1) * width,
      ((i * i * 0.377 + 0.1) % 1) * height,
      0.12 + (i % 3) / 9,
      sparkle(),
    ),
  ).join("");

/** @param {number} width @param {number} height @param {string} markup */
const scene = (width, height, markup) =>
  svg(
    `0 0 ${width} ${height}`,
    `<rect width="${width}" height="${height}" fill="#2c2257"/>${stars(16, width, height)}${markup}`,
    "rb-scene",
  );

/** @param {string} colour @param {number} gold @param {string | null} power */
const colourCard = (colour, gold, power) => face({ kind: "colour", colour, gold, power });

/** Five places, some face up. @param {number} y @param {Record<number, string>} [up] */
const row = (y, up = {}) =>
  [0, 1, 2, 3, 4]
    .map((i) => at(12 + i * 44, y - (up[i] ? 6 : 0), 0.4, up[i] ? rainbowFace(up[i]) : BACK))
    .join("");

/** Behind the line. It is cropped to fit, from the bottom up. */
export function skyline() {
  const banks = [-30, 50, 130, 215, 300, 380, 460, 540]
    .map((x, i) => at(x, 358 + ((i * 7) % 3) * 7, 1.1, cloud(i % 2 ? "#54448f" : "#483a80")))
    .join("");
  const bow = `<g opacity=".2">${at(300, 640, 1, arch(380, 11))}</g>`;
  const sky = svg("0 0 600 400", `<g opacity=".5">${stars(44, 600, 330)}</g>${bow}${banks}`);
  sky.setAttribute("preserveAspectRatio", "xMidYMax slice");
  return sky;
}

/** Each 4 by 3. @type {Record<string, () => SVGElement>} */
export const SCENES = {
  find: () =>
    scene(
      240,
      180,
      at(40, 10, 0.6, colourCard("red", 2, "clover")) +
        stroke("#ffc247", 4, "M110 46q54 0 54 48m-8-9 8 9 8-9") +
        row(112, { 3: "red" }),
    ),
  bluff: () =>
    scene(
      240,
      180,
      at(8, 30, 0.66, EMBLEMS.leprechaun) +
        `<path fill="#fdf6e9" d="M92 20h128q10 0 10 10v30q0 10-10 10h-88l-12 30-10-30H92q-10 0-10-10V30q0-10 10-10"/>` +
        label(156, 51, 17, t("primer.claim")) +
        row(112) +
        disc("#ffc247", 120, 140, 14) +
        label(120, 148, 22, "?"),
    ),
  swap: () =>
    scene(
      240,
      180,
      at(62, 8, 0.54, EMBLEMS.clover) +
        at(124, 6, 0.56, EMBLEMS.leprechaun) +
        stroke("#ffc247", 4, "M76 104q44-52 88 0m-88-12v12h12m76-12v12h-12") +
        row(112),
    ),
  white: () =>
    scene(
      240,
      180,
      Object.entries({ leprechaun: 0, sun: 0, cauldron: 0, clover: 3, liqueur: -3 })
        .map(([name, gold], i) =>
          at(
            i < 3 ? 24 + i * 68 : i * 68 - 146,
            i < 3 ? 8 : 94,
            0.56,
            face({ kind: "white", face: name, gold }),
          ),
        )
        .join(""),
    ),
  gold: () =>
    scene(
      240,
      180,
      at(120, 170, 1, arch(70, 6)) +
        at(-6, 134, 0.9, cloud("#e9e2fb")) +
        at(156, 134, 0.9, cloud("#e9e2fb")) +
        at(64, 60, 1.12, EMBLEMS.cauldron) +
        at(22, 22, 0.26, COIN) +
        at(194, 30, 0.22, COIN),
    ),
};
