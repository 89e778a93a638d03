/** Each player's pile, won cards and gold, and the race to the target. */

import { fill, h, keyed, set, write } from "../shell/dom.js";
import { icon } from "../shell/lib/icons.js";
import { pop, showPoints } from "../shell/lib/motion.js";
import { chip, presence, seatBadge } from "../shell/lib/seats.js";
import { list, number } from "../shell/words.js";
import { COIN, EMBLEMS } from "./art.js";
import { cardName, emblem, miniature, pileEdge, upcoming } from "./cards.js";
import { t } from "./view.js";

/** @typedef {import("./view.js").State} State @typedef {import("./view.js").Card} Card */

/** All that a tile shows, in words. @param {State} state @param {number} seat */
export function holdings(state, seat) {
  const { pile, won, whites, gold, running } = state.view.public.seats[seat];
  const last = won.at(-1);
  return [
    t("seat.gold", { name: state.seats[seat].name, count: running, gold }),
    t("seat.pile", { count: pile }),
    last ? t("seat.won", { count: won.length, card: cardName(last) }) : t("seat.nothing"),
    whites.length ? t("seat.whites", { cards: list(whites.map(cardName)) }) : "",
  ].join(" ");
}

/** @param {Element} row @param {Card[]} cards */
function lay(row, cards, draw = miniature) {
  keyed(
    row,
    cards,
    (card, index) => index + JSON.stringify(card),
    (card) => h("span", { title: cardName(card) }, draw(card)),
  );
}

/** @param {number} seat */
export function tile(seat) {
  const badge = seatBadge();
  const [count, gold] = [h("b"), h("b")];
  const pile = h("span", "rb-pile", count, pileEdge());
  const [won, whites, hidden] = ["rb-won", "rb-whites", "rb-hidden"].map((c) => h("span", c));
  const purse = h("span", "rb-purse", emblem(COIN), gold);
  const says = h("span", "rb-says");
  const spoken = h("span", "sr-only");
  const cards = h("span", "rb-holding", pile, won, whites);
  const name = h("span", "rb-name", badge.element, says);
  const drawn = h("span", { class: "rb-tile", "aria-hidden": true }, name, cards, purse);
  const element = h("button", "rb-seat", spoken, drawn);
  let said = "";
  let running = 0;

  /** @param {State} state @param {boolean} target Whether a tap would give this player a card. */
  function show(state, target) {
    const view = state.view.public;
    const holding = view.seats[seat];
    badge.show(state.seats[seat]);
    write(count, holding.pile);
    write(gold, number(holding.running));
    if (state.events.length && holding.running !== running) {
      showPoints(purse, holding.running - running);
      pop(purse);
    }
    running = holding.running;
    lay(won, holding.won);
    lay(whites, holding.whites);

    const faceUp = state.view.face_up?.piles[seat];
    if (faceUp) drawn.append(hidden);
    else hidden.remove();
    lay(hidden, faceUp ?? [], upcoming);

    const believes = view.phase === "challenge" && view.believers.includes(seat);
    const challenges = view.phase === "reveal" && view.challenger === seat;
    const saying = believes ? "believes" : challenges ? "challenges" : "";
    if (saying !== said)
      fill(says, saying && [icon(believes ? "check" : "flag"), h("span", {}, t(`seat.${saying}`))]);
    said = saying;

    const active = view.active === seat && view.card !== null;
    const notes = [presence(state.seats[seat]), active && t("seat.active"), says.textContent];
    set(element, {
      "data-seat": seat,
      "data-active": active,
      "data-target": target,
      "data-says": saying || null,
    });
    const about = `${holdings(state, seat)} ${notes.filter(Boolean).join(", ")}`;
    write(spoken, target ? t("dock.give_to", { name: state.seats[seat].name }) : about);
  }
  return { element, pile, won, show };
}

export function race() {
  const [round, target, track] = [h("span", "rb-round"), h("b"), h("span", "rb-track")];
  const goal = h("span", "rb-goal", emblem(EMBLEMS.cauldron), target);
  const element = h("div", { class: "rb-race", role: "img" }, round, track, goal);

  /** @param {State} state */
  function show({ view: { public: view }, seats, you }) {
    write(round, t("race.round", { round: view.round }));
    write(target, view.target);
    set(element, { "aria-label": t("race.name", { round: view.round, target: view.target }) });
    keyed(
      track,
      seats,
      (seat) => seat.colour,
      (seat) => chip(seat.colour),
      (runner, _, seat) => {
        const gone = Math.min(1, Math.max(0, view.seats[seat].running / view.target));
        // Players who are level stand side by side, not one on top of another.
        const level = view.seats.map((each) => each.running === view.seats[seat].running);
        const abreast = level.slice(0, seat).filter(Boolean).length;
        set(runner, { "data-you": seat === you, style: { "--gone": gone, "--abreast": abreast } });
      },
    );
  }
  return { element, show };
}
