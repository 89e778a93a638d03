/** Everyone's score through a match, as a picture. Its text form is the caller's to add. */

import { h, set, svg } from "../shell/dom.js";
import { chip } from "../shell/lib/seats.js";
import { number } from "../shell/words.js";

/** The least room between two labels, as a fraction of the height. */
const LABEL_GAP = 0.105;

/** @param {number} x @param {number} y Both from 0 to 1. */
const at = (x, y) => ({ left: `${100 * x}%`, top: `${100 * y}%` });

/** Moves these heights apart, keeping their order. @param {number[]} heights */
function spread(heights) {
  const order = [...heights.keys()].sort((a, b) => heights[a] - heights[b]);
  const apart = [...heights];
  let above = -Infinity;
  for (const [rank, n] of order.entries()) {
    const lowest = 1 - (order.length - 1 - rank) * LABEL_GAP;
    above = apart[n] = Math.min(Math.max(heights[n], above + LABEL_GAP), lowest);
  }
  return apart;
}

/** @param {string} d @param {import("../shell/dom.js").Attributes} attributes */
function path(d, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", "path");
  set(element, { d, ...attributes });
  return element;
}

/** @param {import("./review.js").Review} review */
export function scoreGraph({ players, scores, round_ends, turning_points }) {
  const last = scores[scores.length - 1];
  const low = scores.reduce((least, { totals }) => Math.min(least, ...totals), 0);
  const high = scores.reduce((most, { totals }) => Math.max(most, ...totals), 0);
  const x = (/** @type {number} */ version) => version / last.version;
  const y = (/** @type {number} */ total) => (high - total) / (high - low || 1);

  const levels = [0, ...[low, high].filter((end) => Math.abs(y(end) - y(0)) > LABEL_GAP)];
  const picture = svg("0 0 1 1", "");
  set(picture, { preserveAspectRatio: "none" });
  picture.append(
    ...levels.map((total) => path(`M0 ${y(total)}H1`, { class: "rule" })),
    ...round_ends.map((version) => path(`M${x(version)} 0V1`, { class: "rule round" })),
    ...players.map(({ colour }, seat) => {
      const steps = scores.map(({ version, totals }) => `H${x(version)}V${y(totals[seat])}`);
      return path(`M0 ${y(scores[0].totals[seat])}${steps.join("")}`, { "data-colour": colour });
    }),
  );
  const scale = levels.map((total) =>
    h(
      "span",
      { class: total > 0 ? "scale above" : "scale", style: at(0, y(total)) },
      number(total),
    ),
  );
  const ends = spread(last.totals.map(y)).map((height, seat) =>
    h("span", { class: "end", style: at(1, height) }, chip(players[seat].colour)),
  );
  const marks = turning_points.map(({ version, changes, race }, n) => {
    const sizes = changes.map(Math.abs);
    const seat = race?.winner.seat ?? sizes.indexOf(Math.max(...sizes));
    const { totals } = scores.filter((each) => each.version <= version).pop() ?? last;
    return h("span", { class: "mark", style: at(x(version), y(totals[seat])) }, n + 1);
  });
  const legend = players.map(({ name, colour }) =>
    h("span", "badge", chip(colour), h("bdi", {}, name)),
  );
  return h(
    "div",
    { class: "graph", "aria-hidden": true },
    h("div", "plot", picture, scale, ends, marks),
    h("div", "legend", legend),
  );
}
