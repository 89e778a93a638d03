/** The score sheet between rounds, and the result of a match. */

import { fill, h, set, svg, write } from "../dom.js";
import { icon } from "../lib/icons.js";
import { dialog, iconButton, occupied } from "../lib/overlays.js";
import { chip } from "../lib/seats.js";
import { list, number, t } from "../words.js";
import { ending } from "./moments/ending.js";
import { ranking, standingOf } from "./standing.js";

/** @typedef {import("../game.js").BoardState} State */

const TROPHY = `<path d="M14 12H5c0 12 5 16 12 17m33-17h9c0 12-5 16-12 17" fill="none" stroke="#d9942a" stroke-width="4"/>
<path d="M28 38h8v14h-8z" fill="#d9942a"/><path d="M13 5h38c0 24-6 36-19 36S13 29 13 5m6 54c0-12 26-12 26 0z" fill="#ffc247"/>
<path d="m32 12 2.6 5.6 6 .7-4.4 4.2 1.2 6-5.4-3-5.4 3 1.2-6-4.4-4.2 6-.7z" fill="#fff6dc"/>`;

/** @param {State} state */
export const hasSheet = (state) =>
  state.status === "over" || (!!state.timer?.skippable && !state.timer.discreet);

/** @param {State} state */
export function headline({ result, seats, you, rounds }) {
  if (!result) return t("sheet.round", { round: rounds.length });
  const { winners } = result;
  if (!winners.length) return t(`ending.${result.ending}`);
  const names = list(winners.filter((seat) => seat !== you).map((seat) => seats[seat].name));
  if (!winners.includes(you ?? -1)) return t("sheet.winners", { names, count: winners.length });
  return names ? t("sheet.you_share", { names }) : t("sheet.you_win");
}

/**
 * If there are too many rounds, the oldest are summed in one column, so that a row still adds up.
 * @param {number[][]} rounds @param {number} most
 */
function roundColumns(rounds, most) {
  const merged = Math.max(1, rounds.length - most + 1);
  const sum = rounds.slice(0, merged).reduce((a, b) => a.map((score, seat) => score + b[seat]));
  return [sum, ...rounds.slice(merged)].map((scores, at) => ({
    label: t("sheet.nth", { round: at || merged === 1 ? merged + at : `1–${merged}` }),
    scores,
  }));
}

/** @param {State} state @param {boolean} [fewest] */
function totals({ seats, scores, rounds, result, you }, fewest) {
  const shown = rounds.length > 1 ? roundColumns(rounds, innerWidth < 600 ? 2 : 6) : [];
  const won = (/** @type {number} */ seat) => !!result?.winners.includes(seat);
  const order = ranking({ totals: scores, fewest });
  const columns = [t("sheet.player"), ...shown.map(({ label }) => label)];
  const head = [...columns, t("sheet.total")].map((text) => h("th", { scope: "col" }, text));
  const rows = order.map((seat) => {
    const { colour, name, wins } = seats[seat];
    const tally = result && wins > 0 && h("small", {}, t("wins", { count: wins }));
    return h(
      "tr",
      { "data-won": won(seat), "data-you": seat === you },
      h(
        "th",
        { scope: "row" },
        h("span", "badge", chip(colour), h("bdi", {}, name), won(seat) && icon("crown")),
        tally,
      ),
      shown.map((column) => h("td", {}, number(column.scores[seat]))),
      h("td", {}, number(scores[seat])),
    );
  });
  const rule = fewest && h("caption", {}, t("sheet.fewest"));
  return h("table", "totals", rule, h("thead", {}, h("tr", {}, head)), h("tbody", {}, rows));
}

/** @param {Pick<State, "seal" | "result">} state */
export function showSeal({ seal, result }) {
  const entry = (/** @type {string} */ key, /** @type {string} */ value) =>
    h("div", {}, h("h3", {}, t(key)), h("code", {}, value));
  dialog(
    t("seal.title"),
    h("p", {}, t("seal.about")),
    entry("seal.seal", seal ?? ""),
    result && entry("seal.seed", result.seed),
    h("p", "soft", t("seal.limit")),
  );
}

/**
 * @param {import("../game.js").Game} game
 * @param {ReturnType<typeof import("./news/moves.js").moveList>} moves
 * @param {() => void} changed Called on folding and unfolding.
 */
export function scoreSheet(game, moves, changed) {
  const celebration = ending(game, moves);
  const title = h("h2", { id: "sheet-title", tabindex: -1 });
  const trophy = svg("0 0 64 64", TROPHY, "trophy");
  const body = h("div", { class: "sheet-body stack", tabindex: 0 });
  const extra = h("div", "stack");
  const note = h("p", "soft");
  const buttons = h("div", "buttons");
  const fold = iconButton("eye", t("sheet.fold"), () => setFolded(true));
  const unfold = h("button", { class: "button primary", onclick: () => setFolded(false) });
  const panel = h(
    "section",
    { class: "sheet", "aria-labelledby": title.id },
    h("div", "sheet-head", trophy, title, fold),
    body,
    h("div", "sheet-foot", note, buttons),
  );
  const element = h("div", { class: "sheet-place", hidden: true }, panel, unfold);
  let shown = "";
  write(unfold, t("sheet.unfold"));

  /** @param {boolean} folded */
  function setFolded(folded) {
    panel.hidden = folded;
    unfold.hidden = !folded;
    changed();
    // The open sheet focuses its title and not a button, so that a key meant for the board presses
    // nothing.
    if (!occupied()) (folded ? unfold : title).focus();
  }

  /** @param {State | null} state */
  function show(state) {
    const look = state ? `${state.status} ${state.version} ${state.you}` : "";
    celebration.show(state);
    if (look === shown) return;
    shown = look;
    element.hidden = !state;
    if (!state) return changed();
    write(title, headline(state));
    set(trophy, { hidden: !state.result?.winners.length });
    const played = state.rounds.length > 0;
    const details = played && (!state.result || state.result.ending === "finished");
    fill(
      body,
      celebration.element,
      played ? totals(state, standingOf(game, state).fewest) : h("p", "soft", t("sheet.no_rounds")),
      details && game.sheet(state),
      state.result && game.finale(state),
      state.result && extra,
    );
    setFolded(false);
  }

  return { element, extra, note, buttons, show, covers: () => !element.hidden && !panel.hidden };
}
