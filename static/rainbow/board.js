/** The table: puts its parts together, and turns presses into actions. */

import { h, keyed, set, write } from "../shell/dom.js";
import { onBoardKey, walk } from "../shell/input/keys.js";
import { lateVersion, onPress, rest } from "../shell/press.js";
import { t as shell } from "../shell/words.js";
import { EMBLEMS } from "./art.js";
import { cardHelp, cardName, emblem, face, picture } from "./cards.js";
import { dock } from "./dock.js";
import { flights } from "./flights.js";
import { line } from "./line.js";
import { holdings, race, tile } from "./players.js";
import { skyline } from "./scenes.js";
import { caption, status } from "./telling.js";
import { offered, t, turnsAtOnce } from "./view.js";

/** @typedef {import("./view.js").State} State @typedef {import("./view.js").Action} Action */

/** @param {import("./view.js").Stage} stage @returns {import("../shell/game.js").Board} */
export function board(stage) {
  /** @type {State} */
  let state;
  /** @type {ReturnType<typeof tile>[]} */
  let tiles = [];
  /** @type {import("./dock.js").Intent} */
  let intent = { picked: null, giving: false };
  let moment = "";
  let sending = false;

  const track = race();
  const places = line(stage.replay, placeMeaning, pickPlace);
  const buttons = dock(choose);
  const middle = h("div", { class: "rb-middle", role: "img" });
  const [title, text] = [h("strong"), h("span")];
  const words = h("p", "rb-caption", title, text);
  const others = h("div", { class: "rb-others", role: "group", "aria-label": t("seat.all") });
  const own = h("div", "rb-own");
  const sky = h("div", "rb-sky", skyline(), h("div", "rb-stage", middle, words), places.element);
  const element = h("div", "rb-board", track.element, others, sky, own, buttons.element);

  const leaving = new AbortController();
  onBoardKey(element, onKey, leaving.signal);

  /** Escape takes back a choice. Arrows walk the players who may get a gift, or else the line. @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.key === "Escape" && (intent.giving || intent.picked !== null)) {
      intent = { picked: null, giving: false };
      draw();
      buttons.main.focus({ preventScroll: true });
    }
    const choosing = offered(state, "honest") || offered(state, "swap");
    if (intent.giving) walk(event, [...others.querySelectorAll("button")]);
    else if (choosing) walk(event, [...places.element.querySelectorAll("button")]);
  }

  /** @param {number} place */
  function aimedAt(place) {
    return offered(state, "honest", { place }) ?? offered(state, "swap", { place });
  }
  /** @param {number} place */
  function placeMeaning(place) {
    return { place, action: aimedAt(place) };
  }
  /** A second tap on the same card does what the big button would. @param {{place: number, action?: Action}} meant */
  function pickPlace({ place, action }) {
    if (sending) return stage.toast(shell("press.sent"));
    if (!action) return stage.toast(t(offered(state, "swap") ? "refusal.same_place" : "line.help"));
    // Focus that stayed on a card would go on marking it after the turn (R18).
    buttons.main.focus({ preventScroll: true });
    if (intent.picked === place || turnsAtOnce(state) || lateVersion() !== undefined) {
      rest(places.element.children[place]);
      send(action);
    } else {
      intent.picked = place;
      draw();
    }
  }

  /** @param {import("./dock.js").Choice} choice @param {HTMLElement} button */
  function choose({ action, asksWho, whyNot }, button) {
    if (action && lateVersion() === undefined) rest(button);
    if (sending) stage.toast(shell("press.sent"));
    else if (action) send(action);
    else if (asksWho) {
      intent.giving = !intent.giving;
      draw();
      if (intent.giving) others.querySelector("button")?.focus();
    } else if (whyNot) stage.toast(t(whyNot));
  }

  /** @param {number} seat */
  function giftTo(seat) {
    return intent.giving && !sending ? offered(state, "give", { to: seat }) : undefined;
  }
  /** @param {number} seat */
  function seatTile(seat) {
    const made = tile(seat);
    onPress(
      made.element,
      () => ({ gift: giftTo(seat) }),
      ({ gift }) => (gift ? send(gift) : stage.toast(holdings(state, seat))),
    );
    return made;
  }

  /** @param {Action} action */
  async function send(action) {
    const answered = stage.act(action);
    if (lateVersion() !== undefined) return;
    const sent = moment;
    sending = true;
    draw();
    // After an `ack`, the state that follows frees the buttons.
    if ((await answered).type === "ack" || moment !== sent) return;
    sending = false;
    draw();
  }

  function drawMiddle() {
    const { card, turn, seats, active } = state.view.public;
    keyed(
      middle,
      [card],
      () => `${turn} ${!card}`,
      () => (card ? picture(face(card)) : emblem(EMBLEMS.cauldron)),
    );
    const help = card && `${cardName(card)}. ${cardHelp(card, !seats[active].pile)}`;
    set(middle, { "aria-label": card ? cardName(card) : t("card.cauldron"), title: help });
    const told = caption(state);
    write(title, told.title);
    write(text, told.text);
    set(words, { "data-tone": told.tone });
  }

  function drawSeats() {
    const { you, seats } = state;
    if (!tiles.length) tiles = seats.map((_, seat) => seatTile(seat));
    const order = seats.map((_, step) => ((you ?? 0) + step) % seats.length);
    const opponents = order.filter((seat) => seat !== you);
    const tileOf = (/** @type {number} */ seat) => tiles[seat].element;
    keyed(others, opponents, String, tileOf);
    keyed(own, you === null ? [] : [you], String, tileOf);
    for (const [seat, each] of tiles.entries()) each.show(state, !!giftTo(seat));
    set(others, { "data-count": opponents.length });
  }

  function draw() {
    const { phase } = state.view.public;
    const watching = (state.you === null && !state.shared) || stage.replay;
    set(element, { "data-phase": phase, "data-watching": watching });
    track.show(state);
    drawSeats();
    drawMiddle();
    places.show(state, intent.picked, (place) => !sending && !!aimedAt(place));
    buttons.show(state, intent, sending);
    buttons.element.hidden = watching;
    stage.status(status(state, intent), state.legal.length > 0);
  }

  function giveHints() {
    const { phase, card } = state.view.public;
    /** @param {string} id @param {Element} [near] */
    const hint = (id, near) => stage.hint(id, t(`hint.${id}`), near);
    if (offered(state, "challenge")) hint("challenge", buttons.main);
    else if (offered(state, "bluff")) hint("bluff", buttons.element.children[1]);
    else if (offered(state, "honest")) hint("find");
    else if (offered(state, "play_again")) hint("clover", buttons.element);
    else if (phase === "reveal") hint("remember");
    else if (phase === "power" && card?.kind === "colour" && card.power === "leprechaun") {
      hint("swap");
    }
  }

  /** @param {State} next */
  function show(next) {
    state = next;
    const { round, turn, phase } = state.view.public;
    const now = `${round} ${turn} ${phase} ${state.legal.length}`;
    if (now !== moment) {
      moment = now;
      intent = { picked: null, giving: false };
      sending = false;
      // Focus that the arrows left on a card would go on marking it (R18).
      if (places.element.contains(document.activeElement)) buttons.main.focus();
    }
    draw();
    giveHints();
    return flights(state, { middle, tiles, line: places });
  }

  return { element, show, close: () => leaving.abort() };
}
