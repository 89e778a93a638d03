/** How a row adds up: on the score sheet, and when it is tapped. */

import { ranking } from "../shell/board/standing.js";
import { h } from "../shell/dom.js";
import { colourName, seatBadge } from "../shell/lib/seats.js";
import { number } from "../shell/words.js";
import { marksOf } from "./art.js";
import { about, cardName, picture, stackName, stackPicture, worth } from "./cards.js";
import { standing, t } from "./view.js";

/** @typedef {import("./view.js").Row} Row */

/** @param {Row} row */
function sum({ stacks, points, factor, score }) {
  if (!stacks.length) return h("p", "soft", t("row.empty"));
  const items = stacks.map((stack) =>
    h(
      "li",
      {},
      h("span", { role: "img", "aria-label": stackName(stack) }, stackPicture(stack)),
      h("span", { "aria-hidden": true }, worth(stack)),
    ),
  );
  const product = factor > 1 ? `${number(points)} × ${factor} ` : "";
  const result = h("li", "ar-result", `${product}= `, h("b", {}, number(score)));
  return h("ul", "ar-adding", items, result);
}

/** A card beside its name and some words. @param {string} card @param {string} name @param {import("../shell/dom.js").Child[]} text */
export const entry = (card, name, ...text) =>
  h("li", {}, picture(card), h("div", {}, h("b", {}, name), text));

/** The sum, then what each kind of card in it does. @param {Row} row @param {string} variant */
export function rowInFull(row, variant) {
  const cards = row.stacks.flatMap((stack) => [stack.card, ...marksOf(stack)]);
  const kinds = new Map(cards.map((card) => [about(card, variant), card]));
  const entries = [...kinds].map(([text, card]) => entry(card, cardName(card), h("p", {}, text)));
  return [sum(row), h("ul", "ar-entries", entries)];
}

/** @param {import("./view.js").State} state */
export function sheet(state) {
  const table = state.view.public;
  const mineFirst = ranking(standing(state)).sort(
    (a, b) => Number(b === state.you) - Number(a === state.you),
  );
  const lines = mineFirst.map((owner) => {
    const seat = state.seats[owner];
    const [row] = table.rows.filter((each) => each.owner === owner);
    const colour = colourName(row.colour).toLowerCase();
    const moved = row.colour !== seat.colour && h("span", "soft", t("row.taken", { colour }));
    return h("div", {}, seatBadge().show(seat), " ", moved, sum(row));
  });
  return h("div", "ar-sheet", h("h3", {}, t("sheet", { n: table.round })), lines);
}
