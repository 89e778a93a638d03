/** The dialog "My record": my results in each game, whom I have beaten, and my recall. */

import { h } from "../dom.js";
import { characterCard } from "../lib/characters.js";
import { icon } from "../lib/icons.js";
import { dialog } from "../lib/overlays.js";
import { GAMES } from "../net/api.js";
import { gameName, language, number, percent, t } from "../words.js";
import { loaded } from "./loaded.js";

/** @typedef {{game: string, ended_at: number, right: number, asked: number}} Recall */

/** @param {Recall} recall */
const dateOf = ({ ended_at }) =>
  new Date(ended_at).toLocaleDateString(language(), { day: "numeric", month: "short" });

/** @param {string} key @param {number | null} value */
const figure = (key, value) =>
  value !== null && h("div", {}, h("dt", {}, t(`record.${key}`)), h("dd", {}, number(value)));

/** @param {string} level @param {boolean} beaten */
const opponent = (level, beaten) =>
  h(
    "li",
    { "data-beaten": beaten },
    characterCard(level),
    beaten && icon("check"),
    h("span", "sr-only", t(beaten ? "record.beaten" : "record.unbeaten")),
  );

/** @param {Record<string, any>} record One game's. */
function gameSection({ game, matches, wins, best, best_low, levels, beaten }) {
  const figures = Object.entries({ matches, wins, best, best_low }).map((each) => figure(...each));
  return h(
    "section",
    { class: "record", "aria-label": gameName(game) },
    h("h3", {}, gameName(game)),
    h("dl", {}, figures),
    h("p", "soft", t("record.opponents", { count: beaten.length, of: levels.length })),
    h(
      "ul",
      {},
      levels.map((/** @type {string} */ each) => opponent(each, beaten.includes(each))),
    ),
  );
}

/** One bar for each match, the oldest first. @param {string} game @param {Recall[]} matches */
function recallSection(game, matches) {
  const bars = matches.map((match) => {
    const share = match.right / match.asked;
    const { right, asked } = match;
    const text = t("record.bar", { date: dateOf(match), right, asked });
    const look = { title: text, style: { "--share": `${share}` } };
    return h("li", look, h("span", "sr-only", text));
  });
  const [first, last] = [matches[0], matches[matches.length - 1]];
  const sum = (/** @type {"right" | "asked"} */ key) =>
    matches.reduce((all, each) => all + each[key], 0);
  const rates = {
    all: percent(sum("right") / sum("asked")),
    last: percent(last.right / last.asked),
  };
  const dates = [...new Set([first, last].map(dateOf))].map((date) => h("span", {}, date));
  return h(
    "section",
    "recall",
    h("h3", {}, t("record.recall", { game: gameName(game) })),
    h("p", "soft", t("record.recall_about", rates)),
    h("ol", {}, bars),
    h("small", { class: "soft", "aria-hidden": true }, dates),
  );
}

export function showRecord() {
  const results = loaded("me/record", ({ games }) =>
    games.filter((/** @type {any} */ each) => GAMES.includes(each.game)).map(gameSection),
  );
  const recall = loaded("me/recall", ({ matches }) =>
    GAMES.map((game) => {
      const own = matches.filter((/** @type {Recall} */ each) => each.game === game);
      return !!own.length && recallSection(game, own);
    }),
  );
  dialog(t("record.title"), results, recall);
}
