/** The match in words: the status line, the caption beside the card, and each event. */

import { list, shortName } from "../shell/words.js";
import { cardHelp, cardName } from "./cards.js";
import { letter, offered, t } from "./view.js";

/** @typedef {import("./view.js").State} State */

/** @param {State} state */
function facts({ view: { public: view }, seats }) {
  return {
    name: shortName(seats[view.active].name),
    other: shortName(seats[view.challenger ?? view.active].name),
    colour: view.card?.kind === "colour" ? t(`the.${view.card.colour}`) : "",
    place: letter(view.place),
    with: letter(view.swapped_with),
    round: view.round,
  };
}

/** @param {State["view"]["public"]} view */
function verdict({ bluffed, right }) {
  if (bluffed) return right ? "true" : "caught";
  return right ? "found" : "missed";
}

/** @param {State} state @param {import("./dock.js").Intent} intent */
export function status(state, { picked, giving }) {
  const view = state.view.public;
  const mine = view.active === state.you;
  let key = view.phase;
  if (offered(state, "challenge")) key = "answer";
  else if (offered(state, "honest") && picked !== null) {
    key = offered(state, "bluff") ? "choose_way" : "confirm";
  } else if (giving) key = "give";
  else if (offered(state, "swap")) key = "choose_swap";
  else if (key === "reveal") key = verdict(view);
  else if (key === "white" && view.card?.kind === "white") {
    return t(`status.white${mine ? "_you" : ""}`, { ...facts(state), card: cardName(view.card) });
  }
  if (mine && t.has(`status.${key}_you`)) key += "_you";
  return t(`status.${key}`, facts(state));
}

/** @param {State} state @returns {{title: string, text: string, tone?: string}} */
export function caption(state) {
  const view = state.view.public;
  const { card, phase } = view;
  /** @param {string} key @param {string} [tone] */
  const told = (key, tone) => ({
    title: t(`caption.${key}.title`, facts(state)),
    text: t(`caption.${key}.text`, facts(state)),
    tone,
  });
  if (phase === "reveal") return told(verdict(view), view.right ? "good" : "bad");
  if (phase === "challenge") return told(phase, "claim");
  if (!card || t.has(`caption.${phase}`))
    return told(card || phase === "preview" ? phase : "round");
  if (card.kind === "white") return { title: t(`card.${card.face}`), text: cardHelp(card) };
  if (phase === "power") return { title: t("caption.won"), text: t(`power.${card.power}`) };
  return { title: t("caption.find", facts(state)), text: cardHelp(card) };
}

/** The move list stays on the page, so it names no place, nor a colour that was turned over (R18). */
const TELLS_PLACES = ["guessed", "claimed", "revealed", "swapped", "line_shown"];

/** @type {import("../shell/game.js").Game["describe"]} */
export function describe(event, { seats }, audience) {
  let key = event.kind;
  if (TELLS_PLACES.includes(key)) key += audience === "list" ? ".list" : ".full";
  else if (key === "won") key += event.unchallenged ? ".unchallenged" : ".seen";
  if (!t.has(`event.${key}`)) return null;

  /** @type {string[]} */
  const line = event.line ?? [];
  return t(`event.${key}`, {
    name: seats[event.seat]?.name,
    other: seats[event.to ?? event.claimant ?? event.source]?.name,
    card: event.card && cardName(event.card),
    colour: event.colour && t(`the.${event.colour}`),
    place: letter(event.place ?? event.places?.[0] ?? null),
    with: letter(event.places?.[1] ?? null),
    line: list(line.map((colour, place) => `${letter(place)} ${t(`hue.${colour}`)}`)),
    round: event.round,
    total: event.total,
  });
}
