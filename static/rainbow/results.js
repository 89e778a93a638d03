/** The score sheet of a round, and the unmasking of the bluffs when the match is over. */

import { ranking } from "../shell/board/standing.js";
import { h } from "../shell/dom.js";
import { seatBadge } from "../shell/lib/seats.js";
import { list, number, signed } from "../shell/words.js";
import { EMBLEMS } from "./art.js";
import { cardName, emblem, miniature } from "./cards.js";
import { standing, t } from "./view.js";

/** @typedef {import("./view.js").State} State @typedef {import("./view.js").Claim} Claim */

/**
 * @param {State} state @param {string} caption @param {string[]} columns
 * @param {{seat: number, cells: (string | Node[])[]}[]} rows
 */
function table(state, caption, columns, rows) {
  const heads = ["player", ...columns].map((key) => h("th", { scope: "col" }, t(`sheet.${key}`)));
  const lines = rows.map(({ seat, cells }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, seatBadge().show(state.seats[seat])),
      cells.map((cell) => h("td", {}, cell)),
    ),
  );
  return h(
    "table",
    "rb-sheet",
    h("caption", {}, caption),
    h("thead", {}, h("tr", {}, heads)),
    h("tbody", {}, lines),
  );
}

/** @param {State} state */
export function sheet(state) {
  const scored = state.view.public.sheet;
  if (!scored) return null;
  const extra = (/** @type {number} */ gold) => (gold ? signed(gold) : "–");
  const rows = scored.seats.map(({ colour, white, bonus, score }, seat) => ({
    seat,
    cells: [number(colour), extra(white), extra(bonus), [h("b", {}, number(score))]],
  }));
  const paid = state.seats.filter((_, seat) => scored.seats[seat].bonus).map(({ name }) => name);
  const caption = t(`sheet.${state.table.options.round_bonus}`, {
    name: state.seats[scored.finisher].name,
    names: list(paid),
  });
  const ranked = ranking(standing(state)).map((seat) => rows[seat]);
  const title = h("h3", {}, t("sheet.title", { round: state.view.public.round }));
  return h("div", {}, title, table(state, caption, ["colour", "white", "bonus", "score"], ranked));
}

/** @param {Claim} claim */
const fate = (claim) => (claim.true ? "honest" : claim.challenger === null ? "fooled" : "caught");

/** @param {State} state @param {Claim[]} bluffs */
function unmasking(state, bluffs) {
  const fates = ["fooled", "caught", "honest"];
  const players = state.seats
    .map(({ name }, seat) => {
      const own = bluffs.filter((claim) => claim.seat === seat);
      return { name, seat, by: fates.map((each) => own.filter((claim) => fate(claim) === each)) };
    })
    .filter(({ by }) => by.flat().length)
    .sort((one, other) => other.by[0].length - one.by[0].length);

  const count = players[0].by[0].length;
  const best = players.filter(({ by }) => by[0].length === count).map(({ name }) => name);
  const caption = count ? t("finale.best", { names: list(best), count }) : t("finale.nobody");
  /** How many lies, and the cards that they won. @param {Claim[]} claims */
  const loot = (claims) =>
    h(
      "span",
      "rb-loot",
      h("b", {}, claims.length),
      claims.map(({ card }) => h("span", { title: cardName(card) }, miniature(card))),
    );
  const rows = players.map(({ seat, by: [fooled, ...rest] }) => ({
    seat,
    cells: [[loot(fooled)], ...rest.map(({ length }) => `${length}`)],
  }));
  return [h("h3", {}, t("finale.title")), table(state, caption, fates, rows)];
}

/** @param {State} state */
export function finale(state) {
  const { bluffs } = state.view.public;
  const winner = state.result?.winners[0];
  if (!bluffs || winner === undefined) return null;
  const title = t("finale.keeper", { name: state.seats[winner].name });
  return h(
    "div",
    "rb-finale",
    h("p", "rb-keeper", emblem(EMBLEMS.cauldron), title),
    bluffs.length ? unmasking(state, bluffs) : null,
  );
}
