/** Rainbow, as the shell sees it. */

import { HUES } from "./art.js";
import { board } from "./board.js";
import { swatch } from "./cards.js";
import { coach } from "./coach.js";
import { controls } from "./controls.js";
import { reactions } from "./dock.js";
import { beat, merits } from "./moments.js";
import { finale, sheet } from "./results.js";
import { rules, USUAL_TARGET } from "./rules.js";
import { SCENES } from "./scenes.js";
import { concerns, describe } from "./telling.js";
import { standing, t } from "./view.js";

const BIG_TABLE = 5;

/** @type {import("../shell/game.js").Game} */
export default {
  board,
  rules,
  describe,
  concerns,
  standing,
  races: ({ kind }) => kind !== "believe",
  isOutcome: ({ kind }) => kind === "won" || kind === "missed",
  beat,
  merits,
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
  coach,
  reactions,
  suggest({ seats, table }) {
    const crowded = table.lineup.length >= BIG_TABLE && !table.options.fewer_clovers;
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
