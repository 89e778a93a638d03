/** The match in words: the status line, the caption beside the card, and each event. */

import { list, t as shell, shortName } from "../shell/words.js";
import { cardHelp, cardName } from "./cards.js";
import { letter, offered, t } from "./view.js";

/** @typedef {import("./view.js").State} State */

/** @param {State} state */
function facts({ view: { public: view }, seats, bot_moved }) {
  /** @param {number} seat */
  function mover(seat) {
    const name = shortName(seats[seat].name);
    return bot_moved?.includes(seat) ? shell("moves.bot_of", { name }) : name;
  }
  return {
    name: mover(view.active),
    other: mover(view.challenger ?? view.active),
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
  const me = state.you === null || state.bot_moved?.includes(state.you) ? -1 : state.you;
  const [mine, challenging] = [view.active === me, view.challenger === me];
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
  else if (challenging && t.has(`status.${key}_by_you`)) key += "_by_you";
  return t(`status.${key}`, facts(state));
}

/** Who is about to pay whom, once a challenge is settled. @param {State} state @param {number} challenger */
function forfeit({ view: { public: view }, seats, you }, challenger) {
  const [payer, payee] = view.right ? [challenger, view.active] : [view.active, challenger];
  const voice = payer === you ? "by_you" : payee === you ? "to_you" : "others";
  return t(`forfeit.${view.seats[payer].won.length ? "card" : "nothing"}.${voice}`, {
    name: shortName(seats[payer].name),
    other: shortName(seats[payee].name),
  });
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
  if (phase === "reveal") {
    const tone = view.right ? "good" : "bad";
    if (view.challenger === null) return told(verdict(view), tone);
    const title = t(`caption.${verdict(view)}.title`);
    return { title, text: forfeit(state, view.challenger), tone };
  }
  if (phase === "challenge") return told(phase, "claim");
  if (!card || t.has(`caption.${phase}`))
    return told(card || phase === "preview" ? phase : "round");
  const help = cardHelp(card, !view.seats[view.active].pile);
  if (card.kind === "white") return { title: t(`card.${card.face}`), text: help };
  if (phase === "power") return { title: t("caption.won"), text: t(`power.${card.power}`) };
  return { title: t("caption.find", facts(state)), text: help };
}

/** The move list stays on the page, so it names no place, nor a colour that was turned over (R18). */
const TELLS_PLACES = ["guessed", "claimed", "revealed", "swapped", "line_shown"];

/** @param {import("../shell/game.js").GameEvent} event */
const otherSeat = (event) => event.to ?? event.claimant ?? event.source;

/** @type {NonNullable<import("../shell/game.js").Game["concerns"]>} */
export function concerns(event, you) {
  if (event.kind === "turn_began" && event.card.kind === "colour") return "nobody";
  if (event.kind === "round_began" || you === null) return "table";
  return event.seat === you || otherSeat(event) === you ? "me" : "table";
}

/** @type {import("../shell/game.js").Game["describe"]} */
export function describe(event, { seats, you }, audience) {
  let key = event.kind;
  if (TELLS_PLACES.includes(key)) key += audience === "list" ? ".list" : ".full";
  else if (key === "won") key += event.unchallenged ? ".unchallenged" : ".seen";
  if (!t.has(`event.${key}`)) return null;

  /** @type {string[]} */
  const line = event.line ?? [];
  const me = audience === "record" || you === null ? -1 : you;
  const other = otherSeat(event);
  const voice = event.seat === me ? "by_you" : other === me ? "to_you" : "event";
  return t(`${t.has(`${voice}.${key}`) ? voice : "event"}.${key}`, {
    name: seats[event.seat]?.name,
    other: seats[other]?.name,
    card: event.card && cardName(event.card),
    colour: event.colour && t(`the.${event.colour}`),
    place: letter(event.place ?? event.places?.[0] ?? null),
    with: letter(event.places?.[1] ?? null),
    line: list(line.map((colour, place) => `${letter(place)} ${t(`hue.${colour}`)}`)),
    round: event.round,
    total: event.total,
  });
}
