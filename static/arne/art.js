/** The cards as SVG markup, 100 by 140. What tells them apart is at the top, which shows in a hand. */

import { SYMBOLS } from "../shell/lib/seats.js";
import { t } from "./view.js";

const INK = "#16131a";
const WHITE = "#fffdf8";
const GOLD = "#ffc247";

/** @param {string} d @param {string} fill */
const shape = (d, fill) => `<path d="${d}" fill="${fill}"/>`;
/** @param {string} d @param {string} stroke */
const line = (d, stroke, width = 7) =>
  `<path d="${d}" fill="none" stroke="${stroke}" stroke-width="${width}"/>`;
/** @param {number} x @param {number} y @param {number} r @param {string} fill */
const dot = (x, y, r, fill) => `<circle cx="${x}" cy="${y}" r="${r}" fill="${fill}"/>`;
/** @param {string} transform @param {string} markup */
export const moved = (transform, markup) => `<g transform="${transform}">${markup}</g>`;

/**
 * Fonts differ, so anything that could overflow is given its width.
 * @param {string} words @param {number} x @param {number} y @param {number} size @param {string} fill
 */
export function text(words, x, y, size, fill, room = 80) {
  const fit = words.length * size * 0.58 > room ? `textLength="${room}"` : "";
  return `<text x="${x}" y="${y}" font-size="${size}" fill="${fill}" ${fit} lengthAdjust="spacingAndGlyphs">${words}</text>`;
}

/** @param {number} x @param {number} y @param {number} turn @param {string} fill */
const small = (x, y, turn, fill, scale = 1) =>
  `<rect transform="translate(${x} ${y}) rotate(${turn}) scale(${scale})" x="-16" y="-22" width="32" height="44" rx="5" fill="${fill}" stroke="${WHITE}" stroke-width="2.5"/>`;

/** @param {number} points @param {number} inner @param {string} fill */
function burst(points, inner, fill) {
  const corners = Array.from({ length: points * 2 }, (_, at) => {
    const [angle, reach] = [(at * Math.PI) / points, at % 2 ? inner : 40];
    return `${40 + reach * Math.sin(angle)} ${40 - reach * Math.cos(angle)}`;
  });
  return shape(`M${corners.join("L")}z`, fill);
}

const BUBBLE = "M16 6h48q14 0 14 14v28q0 14-14 14H38L18 78V62Q2 62 2 48V20Q2 6 16 6";
const HUES = ["red", "yellow", "green", "blue"];

/** Each action card's picture, 80 by 80. @type {Record<string, string>} */
export const GLYPHS = {
  triple: burst(12, 32, GOLD) + text("×3", 40, 53, 37, INK),
  take_one: `${small(19, 53, -16, INK)}${small(61, 53, 16, INK)}${small(40, 32, 0, GOLD, 1.3)}${text("1", 40, 46, 38, INK)}`,
  ask_colour: `${shape(BUBBLE, GOLD)}${text("+2", 40, 38, 33, INK)}${line("M20 51h40", INK, 15)}${HUES.map((hue, at) => dot(20.5 + at * 13, 51, 5.5, `var(--${hue})`)).join("")}`,
  ask_black: shape(BUBBLE, INK) + text("+2", 40, 49, 42, WHITE),
  draw_three: `${small(24, 34, -16, INK, 1.2)}${small(36, 34, -4, INK, 1.25)}${small(52, 44, 10, GOLD, 1.45)}${moved("rotate(10 52 44)", text("+3", 52, 55, 31, INK))}`,
  pass_hands: `${small(33, 41, -14, INK, 0.75)}${small(46, 41, 12, GOLD, 0.8)}${line("M7 32A35 35 0 0 1 68 20m2-13v15H55M73 48A35 35 0 0 1 12 60m-2 13V58h15", INK, 6)}`,
  change_chairs: `${line("M8 30v46m0-20h22v20", INK, 8)}${line("M72 30v46m0-20H50v20", "#e09a12", 8)}${line("M20 22q20-20 40 0M19 10v13h13m29-13v13H48", INK, 6)}`,
  chameleon: `${line("M18 42C0 54 8 76 24 75c14-1 14-18 3-18-5 0-7 5-4 8", "#5fd67c")}${line("M36 46l6 14m12-16 4 16", "#5fd67c", 6)}${line("M40 62h36", WHITE, 4)}${shape("M11 48C10 16 38 8 52 20l5-11c12 5 21 17 22 29-8 7-18 7-25 5-10 9-28 4-43 5", "#5fd67c")}${line("M25 27q4 7 2 14m10-20q5 10 2 20", GOLD, 5)}${dot(63, 27, 7, WHITE)}${dot(65, 27, 3.4, INK)}`,
  thief: `${dot(40, 47, 30, WHITE)}${shape("M16 28 22 3q18 8 36 0l6 25z", "#9d7be0")}${line("M20 22h40", GOLD, 5)}${line("M4 27q36 7 72 0", "#9d7be0", 7)}${shape("M6 37h68v11Q58 64 40 51 22 64 6 48z", INK)}${shape("M18 43l16 3q-10 11-16-3m44 0-16 3q10 11 16-3", WHITE)}${line("M33 66q10 4 18-4", INK, 3.5)}`,
  crash: `${burst(9, 23, "#ff5d4d")}${moved("translate(12 12) scale(.7) rotate(20 40 40)", burst(9, 24, GOLD))}${shape("M45 20 28 44h10l-4 17 18-25H41z", INK)}`,
  lock: `${line("M24 38V25a16 16 0 0 1 32 0v13", WHITE, 9)}${shape("M18 35h44q7 0 7 7v28q0 7-7 7H18q-7 0-7-7V42q0-7 7-7", GOLD)}${dot(40, 51, 6.5, INK)}${line("M40 52v13", INK, 6)}`,
  stop: `<path d="M25 4h30l21 21v30L55 76H25L4 55V25z" fill="#e8413a" stroke="${WHITE}" stroke-width="4"/>${line("M30 45V24m8 18V18m8 24V20m8 26V27M20 42l10 13", WHITE, 6.5)}${shape("M27 40h30v10c0 20-30 20-30 0", WHITE)}`,
  reverse:
    line("M10 38q0-16 18-16h40M55 8l15 14-15 14", WHITE, 9) +
    line("M70 44q0 16-18 16H12m13-14L10 60l15 14", GOLD, 9),
};

const BLACK = /chameleon|thief|crash|lock|stop|reverse|minus/;

/** @param {string} card */
export const isBlack = (card) => BLACK.test(card);

/** A coloured card's colour, and what is written on it. @param {string} card */
export function parts(card) {
  const [colour, face] = card.split("_");
  return card in GLYPHS ? null : { colour, face: { x2: "×2", minus: "−200" }[face] ?? face };
}

/** @param {string} fill @param {string} edge */
const blank = (fill, edge) =>
  `<rect x="1" y="1" width="98" height="138" rx="10" fill="${fill}" stroke="${edge}" stroke-width="2"/>`;

export const BACK = `${blank(WHITE, "#cfc6b8")}<rect x="6" y="6" width="88" height="128" rx="6" fill="#a5262f"/>${shape("M6 46 50 6l44 40v18L50 24 6 64zm0 30 44 40 44-40v18l-44 40L6 94z", "#7d1822")}${shape("M50 38 82 70 50 102 18 70z", GOLD)}${line("M40 80l10-24 10 24m-16-6h12", INK, 5.5)}`;

/** @param {string} card */
export function face(card) {
  const black = isBlack(card);
  const ink = black ? WHITE : INK;
  const paper = black ? blank(INK, "#8a8494") : blank(WHITE, "#cfc6b8");
  const coloured = parts(card);
  if (!coloured) {
    const foot = shape("M6 124l88-12v16q0 6-6 6H12q-6 0-6-6z", black ? "#3a3542" : "#e9e1d2");
    const name = text(t(`card.${card}.short`), 50, 98, 15, ink, 88);
    return paper + foot + moved("translate(13.2 7) scale(.92)", GLYPHS[card]) + name;
  }
  const band = black
    ? line("M10 53l80-7", "var(--colour)", 6)
    : shape("M12 6h76q6 0 6 6v35L6 55V12q0-6 6-6", "var(--colour)");
  const sign = `<path transform="translate(26 58) scale(2)" d="${SYMBOLS[coloured.colour]}" fill="var(--colour)" stroke="${ink}" stroke-width="1.1"/>`;
  const top = text(coloured.face, 50, 40, 37, black ? ink : "var(--on-colour)");
  const foot = moved("rotate(180 50 70)", text(coloured.face, 50, 24, 16, ink));
  return `<g data-colour="${coloured.colour}">${paper}${band}${sign}${top}${foot}</g>`;
}

const MARKS = /** @type {const} */ ([
  ["chameleon", "chameleon"],
  ["tripled", "triple"],
  ["crashed", "crash"],
  ["locked", "lock"],
]);

/** Where one to four tokens lie on a card, below its value: x, y and scale. */
const TOKENS = [
  [[64, 104, 0.62]],
  [
    [34, 76, 0.56],
    [68, 110, 0.56],
  ],
  [
    [26, 72, 0.47],
    [74, 72, 0.47],
    [50, 114, 0.47],
  ],
  [
    [26, 69, 0.47],
    [74, 69, 0.47],
    [26, 115, 0.47],
    [74, 115, 0.47],
  ],
];

/** The cards that lie on a stack. @param {import("./view.js").Stack} stack */
export const marksOf = (stack) => MARKS.filter(([flag]) => stack[flag]).map(([, card]) => card);

/** A stack is its first card, with a token for each of the others. @param {import("./view.js").Stack} stack */
export function stacked(stack) {
  const marks = marksOf(stack);
  const tokens = marks.map((mark, at) => {
    const [x, y, size] = TOKENS[marks.length - 1][at];
    const [fill, sign] = isBlack(mark) ? [INK, GLYPHS[mark]] : [GOLD, text("×3", 40, 62, 62, INK)];
    const disc = `<circle cx="40" cy="40" r="48" fill="${fill}" stroke="${WHITE}" stroke-width="5"/>`;
    const token = moved(`translate(${x} ${y}) scale(${size}) translate(-40 -40)`, disc + sign);
    return `<g data-mark="${mark}">${token}</g>`;
  });
  const veil = isBlack(stack.card) ? "#16131a80" : "#77707088";
  const struck = blank(veil, "none") + line("M10 42 90 12", WHITE, 4);
  return face(stack.card) + (stack.cancelled ? struck : "") + tokens.join("");
}
