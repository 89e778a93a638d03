/** Rainbow, as the shell sees it. */

import { h } from "../shell/dom.js";
import { HUES } from "./art.js";
import { board } from "./board.js";
import { swatch } from "./cards.js";
import { controls } from "./controls.js";
import { finale, sheet } from "./results.js";
import { cover, SCENES } from "./scenes.js";
import { describe } from "./telling.js";
import { t } from "./view.js";

const USUAL_TARGET = 42;
const BIG_TABLE = 5;

/** @param {Record<string, any>} options */
function rules({ target = USUAL_TARGET }) {
  const chapters = Object.entries(SCENES).map(([key, scene]) =>
    h(
      "section",
      {},
      h("h3", {}, t(`rules.${key}.title`)),
      scene(),
      t(`rules.${key}.text`, { target })
        .split("\n")
        .map((paragraph) => h("p", {}, paragraph)),
      h("p", "rb-ruling", h("b", {}, t("rules.rulings")), " ", t(`rules.${key}.rulings`)),
    ),
  );
  return h("div", "rb-rules", chapters, h("p", "soft", t("rules.keys")));
}

/** @type {import("../shell/game.js").Game} */
export default {
  board,
  cover,
  rules,
  describe,
  races: ({ kind }) => kind !== "believe",
  sheet,
  finale,
  options: [
    { key: "target", kind: "number", min: 1, max: 500, usual: USUAL_TARGET },
    { key: "bluffing", kind: "switch", usual: true },
    { key: "preview", kind: "switch", usual: false },
    { key: "fewer_clovers", kind: "switch", usual: false },
    {
      key: "colours",
      kind: "set",
      values: Object.keys(HUES),
      usual: Object.keys(HUES),
      min: 5,
      picture: swatch,
      rare: true,
    },
    { key: "cards", kind: "number", min: 3, max: 10, usual: 7, rare: true },
    { key: "fewer_leprechauns", kind: "switch", usual: false, rare: true },
    {
      key: "round_bonus",
      kind: "choice",
      values: ["finisher", "richest"],
      usual: "finisher",
      rare: true,
    },
  ],
  levels: ["easy", "normal", "hard", "expert", "master"],
  presets: new URL("presets.json", import.meta.url),
  lesson: true,
  controls,
  suggest({ seats, table }) {
    const crowded = seats.length >= BIG_TABLE && !table.options.fewer_clovers;
    const hurried = seats.some((seat) => seat.new) && table.pace !== "relaxed";
    return [
      ...(crowded ? [{ text: t("suggest.crowd"), options: { fewer_clovers: true } }] : []),
      ...(hurried ? [{ text: t("suggest.new"), pace: /** @type {const} */ ("relaxed") }] : []),
    ];
  },
  primer: ({ bluffing = true, target = USUAL_TARGET }) =>
    ["find", bluffing ? "bluff" : "swap", "gold"].map((key) => ({
      picture: SCENES[key](),
      text: t(`primer.${key}`, { target }),
    })),
};
