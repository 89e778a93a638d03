/** ARNE, as the shell sees it. */

import { h } from "../shell/dom.js";
import { GLYPHS, isBlack } from "./art.js";
import { board } from "./board.js";
import { about, cardName, picture } from "./cards.js";
import { coach } from "./coach.js";
import { controls } from "./controls.js";
import { leftOut, USUAL_HAND, usualCopies } from "./house.js";
import { beat, merits } from "./moments.js";
import { SCENES } from "./scenes.js";
import { entry, sheet } from "./sheet.js";
import { concerns, describe } from "./telling.js";
import { standing, t } from "./view.js";

/** @param {string} key */
const ruling = (key) =>
  t.has(key) && h("p", "ar-ruling", h("b", {}, t("rules.ruling")), " ", t(key));

/** @param {Record<string, any>} options */
function rules(options) {
  const { variant = "standard", hand = USUAL_HAND } = options;
  /** @param {string} card */
  function explained(card) {
    const key = card.replace("red_", "");
    const name = card in GLYPHS ? cardName(card) : t(`card.${key}.name`);
    return entry(card, name, h("p", {}, about(card, variant)), ruling(`card.${key}.ruling`));
  }
  /** @param {string} key @param {Element} picture @param {string[]} cards */
  const chapter = (key, picture, cards = []) =>
    h(
      "section",
      {},
      h("h3", {}, t(`rules.${key}.title`)),
      picture,
      t(`rules.${key}.text`)
        .split("\n")
        .map((paragraph) => h("p", {}, paragraph)),
      ruling(`rules.${key}.ruling`),
      cards.length > 0 && h("ul", "ar-entries", cards.map(explained)),
    );
  const cards = ["red_x2", "red_minus", ...Object.keys(GLYPHS)].filter(
    (card) => !leftOut(options, card),
  );
  const white = cards.filter((card) => !isBlack(card));
  return h(
    "div",
    "ar-rules",
    h("p", {}, t(`rules.goal.${variant}`, { hand })),
    chapter("turn", SCENES.lay(), white),
    chapter("black", SCENES.black(), cards.filter(isBlack)),
    chapter("end", SCENES.end()),
    chapter("score", SCENES.score()),
    ["keys", "credit"].map((key) => h("p", "soft", t(`rules.${key}`))),
  );
}

/**
 * The stack that a play is aimed at, with its marks, and what its row is multiplied by.
 * @param {import("./view.js").Action} action @param {import("./view.js").State} state
 */
function stakes(action, { view }) {
  const row = view.public.rows.find(({ colour }) => colour === action.row);
  return [row?.factor, row?.stacks.find(({ id }) => id === action.stack)];
}

/** @type {import("../shell/game.js").Game} */
export default {
  board,
  rules,
  describe,
  concerns,
  standing,
  lastChance: ({ view }) => view.public.last_chance,
  stakes,
  beat,
  merits,
  sheet,
  finale: () => null,
  levels: ["easy", "normal", "hard", "expert", "master"],
  options: [
    { key: "variant", kind: "choice", values: ["standard", "minimum"], usual: "standard" },
    { key: "first_game", kind: "switch", usual: false },
    { key: "rounds", kind: "number", min: 1, max: 10, usual: 1 },
    { key: "hand", kind: "number", min: 4, max: 12, usual: USUAL_HAND, rare: true },
    {
      key: "deck",
      kind: "counts",
      max: 20,
      name: cardName,
      picture,
      base: usualCopies,
      usual: {},
      rare: true,
    },
  ],
  presets: new URL("presets.json", import.meta.url),
  lesson: true,
  controls,
  coach,
  suggest({ seats, table }) {
    const followed = table.options.first_game && table.pace === "relaxed";
    if (followed || !seats.some((seat) => seat.new)) return [];
    return [{ text: t("suggest"), options: { first_game: true }, pace: "relaxed" }];
  },
  primer: ({ variant = "standard" }) => [
    {
      picture: SCENES.lay(variant === "standard" ? "red" : "blue"),
      text: t(`primer.lay.${variant}`),
    },
    { picture: SCENES.black(), text: t("primer.black") },
    { picture: SCENES.score(), text: t(`primer.score.${variant}`) },
  ],
};
