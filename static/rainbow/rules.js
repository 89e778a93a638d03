/** The rules, as this table plays them. */

import { h } from "../shell/dom.js";
import { HUES } from "./art.js";
import { SCENES } from "./scenes.js";
import { letter, t } from "./view.js";

export const USUAL_TARGET = 42;

/** @param {Record<string, any>} options */
export function rules(options) {
  const { target = USUAL_TARGET, bluffing = true, preview, round_bonus = "finisher" } = options;
  const count = (options.colours ?? Object.keys(HUES)).length;
  const values = {
    target,
    count,
    last: letter(count - 1),
    winner: t(`rules.winner.${round_bonus}`),
  };

  /** A text, with what this table's options add to it. @param {string} key */
  function text(key) {
    const added = [bluffing && `${key}_bluffing`, preview && `${key}_preview`];
    const keys = [key, ...added.filter((each) => each && t.has(each))];
    return keys.map((each) => t(each, values)).join(" ");
  }
  /** @param {string} key */
  const chapter = (key) =>
    h(
      "section",
      {},
      h("h3", {}, t(`rules.${key}.title`)),
      SCENES[key](),
      text(`rules.${key}.text`)
        .split("\n")
        .map((paragraph) => h("p", {}, paragraph)),
      h("p", "rb-ruling", h("b", {}, t("rules.rulings")), " ", text(`rules.${key}.rulings`)),
    );
  const chapters = Object.keys(SCENES).filter((key) => bluffing || key !== "bluff");
  return h("div", "rb-rules", chapters.map(chapter), h("p", "soft", text("rules.keys")));
}
