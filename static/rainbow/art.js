/** The storybook's drawings, as SVG markup. Each fills a square of 100 unless it says otherwise. */

const INK = "#33204a";

/** In the order of the numbers on the cards. @type {Record<string, string>} */
export const HUES = {
  violet: "#b05be0",
  indigo: "#4643c0",
  blue: "#35a3ee",
  green: "#3cb35b",
  yellow: "#fbdc3c",
  orange: "#f78c28",
  red: "#de3542",
};

/** @param {number} x @param {number} y @param {number} scale @param {string} markup */
export const at = (x, y, scale, markup, turn = 0) =>
  `<g transform="translate(${x} ${y}) rotate(${turn}) scale(${scale})">${markup}</g>`;

/** @param {string} fill @param {string} d */
const shape = (fill, d) => `<path fill="${fill}" d="${d}"/>`;

/** @param {string} colour @param {number} width @param {string} d */
export const stroke = (colour, width, d) =>
  `<path fill="none" stroke="${colour}" stroke-width="${width}" stroke-linecap="round" stroke-linejoin="round" d="${d}"/>`;

/** @param {string} fill @param {number} x @param {number} y @param {number} r */
export const disc = (fill, x, y, r) => `<circle fill="${fill}" cx="${x}" cy="${y}" r="${r}"/>`;

/** Our own words only. @param {number} x @param {number} y @param {number} size @param {string | number} text */
export const label = (x, y, size, text, fill = INK) =>
  `<text x="${x}" y="${y}" font-size="${size}" font-weight="800" text-anchor="middle" fill="${fill}">${text}</text>`;

/** @param {number} count @param {string} markup */
const around = (count, markup) =>
  Array.from({ length: count }, (_, i) => at(50, 50, 1, markup, (360 / count) * (i + 0.5))).join(
    "",
  );

/** 100 by 54. */
export const cloud = (fill = "#fff") =>
  shape(fill, "M18 54a17 17 0 0 1-1-34 23 23 0 0 1 42-7 16 16 0 0 1 25 11 15 15 0 0 1 0 30z");

/** Centred on 0, 0. */
export const sparkle = (fill = "#ffe9a3") =>
  shape(fill, "M0-10Q1-1 10 0 1 1 0 10-1 1-10 0-1-1 0-10");

/** Half a ring of seven bands, centred on 0, 0. @param {number} radius @param {number} band */
export const arch = (radius, band, fills = Object.values(HUES)) =>
  fills
    .map((fill, i) => {
      const r = radius + i * band;
      return `<path fill="none" stroke="${fill}" stroke-width="${band * 1.05}" d="M${-r} 0a${r} ${r} 0 0 1 ${2 * r} 0"/>`;
    })
    .join("");

export const BLANK_COIN = disc("#b9740f", 50, 52, 48) + disc("#ffd04d", 50, 48, 46);
export const COIN = BLANK_COIN + disc("#efa920", 50, 48, 34) + at(50, 48, 2.6, sparkle("#fff3c0"));

/** @param {number} y */
const smile = (y) =>
  disc(INK, 41, y, 2.8) +
  disc(INK, 59, y, 2.8) +
  disc("#f2836b", 34, y + 7, 4) +
  disc("#f2836b", 66, y + 7, 4) +
  stroke(INK, 2.4, `M43 ${y + 8}q7 7 14 0`);

/** Where the Cauldron's coins lie. */
const HEAP = [
  [16, 26],
  [58, 24],
  [27, 13],
  [47, 11],
  [37, 1],
  [37, 22],
];

/** @type {Record<string, string>} */
export const EMBLEMS = {
  clover:
    stroke("#1c7a3c", 6, "M50 50q-3 30 8 46") +
    around(
      4,
      shape("#1c7a3c", "M0 0C-42-28-14-58 0-39 14-58 42-28 0 0") +
        shape("#52c76e", "M0-6C-33-29-13-51 0-33 13-51 33-29 0-6") +
        stroke("#c9f5c8", 2, "M0-11v-14"),
    ),
  leprechaun:
    shape("#e2691c", "M21 46q-12 18 1 26-2 16 13 16 6 12 15 11 9 1 15-11 15 0 13-16 13-8 1-26z") +
    shape("#ffd5ad", "M27 46h46v14c0 28-46 28-46 0z") +
    smile(58) +
    shape("#2c9a4b", "M29 42 24 7q26-10 52 0l-5 35z") +
    shape(INK, "M27.2 29h45.6L71 42H29z") +
    stroke("#ffd04d", 3.5, "M43 29h14v11H43z") +
    stroke("#1c7a3c", 8, "M13 43q37 8 74 0"),
  sun:
    around(12, shape("#f79a1f", "M-8-30Q-5-42 0-50 5-42 8-30z")) +
    disc("#ffd83d", 50, 50, 31) +
    smile(46),
  cauldron:
    HEAP.map(([x, y]) => at(x, y, 0.27, COIN)).join("") +
    stroke("#463c66", 9, "M31 86l-4 9m42-9 4 9") +
    shape("#463c66", "M19 46C-8 108 108 108 81 46z") +
    stroke("#6f639c", 10, "M14 45h72") +
    stroke("#9a8fc4", 4, "M23 62q-1 12 9 19") +
    at(92, 14, 0.7, sparkle("#ffc93c")) +
    at(9, 18, 0.5, sparkle("#ffc93c")),
  liqueur:
    shape("#a9713c", "M42 2h16l-2 16H44z") +
    shape("#a8cfd0", "M41 16h18v19C98 52 84 98 62 98H38C16 98 2 52 41 35z") +
    shape("#9c2a5c", "M24 60q13-7 26 0t26 0c5 16-4 33-15 33H39C28 93 19 76 24 60") +
    stroke("#6fa3a8", 6, "M39 17h22") +
    disc("#f2a6c6", 42, 76, 4) +
    disc("#f2a6c6", 58, 82, 3) +
    disc("#fff", 55, 47, 3) +
    disc("#d9679a", 76, 22, 5) +
    disc("#d9679a", 85, 9, 3),
};
