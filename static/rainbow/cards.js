/** The cards: their pictures, 100 by 140, and their words. */

import { svg } from "../shell/dom.js";
import { artwork } from "../shell/lib/artwork.js";
import { signed } from "../shell/words.js";
import { arch, at, BLANK_COIN, cloud, disc, EMBLEMS, HUES, label, sparkle, stroke } from "./art.js";
import { t } from "./view.js";

/** @typedef {import("./view.js").Card} Card */

/** @param {string} colour */
const numberOf = (colour) => Object.keys(HUES).indexOf(colour) + 1;

/** @param {string} fill */
const blank = (fill, edge = "#fdf6e9") =>
  `<rect width="100" height="140" rx="10" fill="${edge}"/><rect x="4" y="4" width="92" height="132" rx="7" fill="${fill}"/>`;

/** The back of a rainbow card. All seven are the same to the pixel. */
export const BACK =
  blank("#5b4a9e") +
  at(50, 84, 1, arch(15, 3.4)) +
  at(8, 74, 0.38, cloud()) +
  at(54, 74, 0.38, cloud()) +
  at(26, 26, 0.8, sparkle()) +
  at(74, 32, 0.5, sparkle()) +
  at(50, 116, 0.7, sparkle());

export const PILE = blank("#1f6b45");

/** A pile from the side, to go under its count. A number on a card would look like won gold. */
export const pileEdge = () =>
  svg("0 0 100 40", stroke("#7fd3a2", 9, "M8 6h84M8 20h84M8 34h84"), "rb-emblem");

/** @param {string} colour */
export const rainbowFace = (colour) =>
  blank(HUES[colour]) +
  at(50, 62, 1, arch(22, 7, ["#fff3", "#fff6", "#fff3"])) +
  at(8, 46, 0.84, cloud()) +
  label(48, 86, 44, numberOf(colour)) +
  `<path fill="#fdf6e9" d="M3 108h94v22q0 7-7 7H10q-7 0-7-7z"/>` +
  label(50, 129, 21, t(`hue.${colour}`));

/** @param {Card} card */
export function face(card) {
  if (card.kind === "white") {
    const worth = card.gold
      ? at(58, 8, 0.35, BLANK_COIN) + label(75, 31, 19, signed(card.gold))
      : "";
    return `${blank("#fff", "#dcd3ee")}${disc("#f1ecfb", 50, 68, 42)}${at(14, 32, 0.72, EMBLEMS[card.face])}${worth}${label(50, 127, 13, t(`card.${card.face}`))}`;
  }
  const { colour, gold, power } = card;
  // A number on a coin is always gold, and a number on a cloud is always a colour.
  return (
    blank(HUES[colour]) +
    at(50, 78, 1, arch(27, 7, ["#fff3", "#fff6", "#fff3"])) +
    at(20, 30, 0.6, BLANK_COIN) +
    label(50, 75, 46, gold) +
    at(7, 8, 0.36, cloud()) +
    label(24, 25.5, 15, numberOf(colour)) +
    `<path fill="#fdf6e9" d="M3 102q24-12 47-6t47-2v36q0 7-7 7H10q-7 0-7-7z"/>` +
    label(power ? 38 : 50, 124, power ? 15 : 20, t(`hue.${colour}`)) +
    (power ? at(70, 105, 0.25, EMBLEMS[power]) : "")
  );
}

/** What still reads at the size of a fingernail: the gold, or a white card's emblem. @param {Card} card */
const token = (card) =>
  card.kind === "white"
    ? blank("#fff") + at(8, 28, 0.84, EMBLEMS[card.face])
    : blank(HUES[card.colour]) + at(10, 30, 0.8, BLANK_COIN) + label(50, 91, 64, card.gold);

/** @param {string} colour */
const numbered = (colour) => disc("#fff", 50, 50, 34) + label(50, 69, 54, numberOf(colour));

/** @param {string} markup */
export const picture = (markup) => artwork(100, 140, markup, "rb-card");
/** @param {Card} card */
export const miniature = (card) => picture(token(card));
/** A card still to be played is told by its colour's number, not its gold. @param {Card} card */
export const upcoming = (card) =>
  card.kind === "white"
    ? miniature(card)
    : picture(blank(HUES[card.colour]) + at(-10, 10, 1.2, numbered(card.colour)));
/** @param {string} markup */
export const emblem = (markup) => artwork(100, 100, markup, "rb-emblem");

/** For the lobby's options. @param {string} colour */
export const swatch = (colour) =>
  artwork(100, 100, disc(HUES[colour], 50, 50, 50) + numbered(colour), "rb-swatch");

/** "Red 7". @param {string} colour */
export const hueName = (colour) => `${t(`hue.${colour}`)} ${numberOf(colour)}`;

/** "red, 2 gold, Clover". @param {Card} card */
export function cardName(card) {
  if (card.kind === "white") return t(`white.${card.face}`);
  const worth = t("card.worth", { colour: t(`hue.${card.colour}`), count: card.gold });
  return card.power ? `${worth}, ${t(`card.${card.power}`)}` : worth;
}

/** What it is worth, and what it does. @param {Card} card @param {boolean} last A pile's last card has no power (R14). */
export function cardHelp(card, last) {
  if (card.kind === "white") {
    const lost = last && ["leprechaun", "sun"].includes(card.face);
    return lost ? t("power.last") : t(`does.${card.face}`, { gold: Math.abs(card.gold) });
  }
  const power = card.power && last ? "last" : (card.power ?? "none");
  return `${t("card.wins", { count: card.gold })} ${t(`power.${power}`)}`;
}
