/** ARNE's table. It shows a state, lights up what `legal` allows, and sends what is tapped. */

import { h, set } from "../shell/dom.js";
import { dialog } from "../shell/lib/overlays.js";
import { play as sound } from "../shell/lib/sound.js";
import { DOUBLE_TAP_MS, GRACE_MS, lateVersion, onDrag, onPress, rest } from "../shell/press.js";
import { t as shell } from "../shell/words.js";
import { aiming, cardOf, forcedAction } from "./aim.js";
import { picture } from "./cards.js";
import { piles, raceButton } from "./centre.js";
import { dock } from "./dock.js";
import { prepareFlights } from "./flights.js";
import { hand, openHands, spread } from "./hand.js";
import { leftOut } from "./house.js";
import { keyboard } from "./keys.js";
import { hints, status } from "./prompts.js";
import { rows } from "./rows.js";
import { rowInFull } from "./sheet.js";
import { DEALS, t } from "./view.js";

/**
 * @typedef {import("./view.js").State} State
 * @typedef {import("./view.js").Action} Action
 * @typedef {(pick: string, className: string, ...content: import("../shell/dom.js").Child[])
 *   => HTMLButtonElement} Spot Makes the button for a spot: see aim.js.
 */

/** A card picked less long ago than this is being aimed. After that, it was only being read. */
const AIMING_MS = 2000;
/** The time to read why I have no choice, before the page moves for me. */
const FORCED_MS = 1500;

/** @param {import("../shell/game.js").Stage} stage @returns {import("../shell/game.js").Board} */
export function board(stage) {
  /** @type {State} */
  let state;
  /** @type {import("./aim.js").Aim} */
  let aim;
  /** @type {string | undefined} */
  let hovered;
  /** The actions that await an answer, with the picks that stay lifted. @type {Map<string, string[]>} */
  const sent = new Map();
  const leaving = new AbortController();
  let [begunAt, pickedAt, noLookUntil] = [0, 0, 0];
  let [puttingBack, forcing] = [0, 0];

  /** @type {Spot} */
  function spot(pick, className, ...content) {
    const button = h("button", { class: className, "data-spot": pick }, content);
    const row = () => button.closest("li")?.dataset.row;
    const card = cardOf(pick);
    if (card) {
      const targets = "[data-spot]:is([data-lit], [data-late], [data-kept])";
      onDrag(button, { pick: () => lift(pick, card), targets, putBack: () => draw([]) });
    }
    onPress(
      button,
      () => aim.intent(pick, row()),
      ({ action, picks, toward, look }) => {
        const byKey = button.matches(":focus-visible");
        if (look) return performance.now() > noLookUntil && lookAt(look);
        notePick(picks);
        if (action) play(action);
        // The race for this target is lost already, so there is nothing left to choose.
        else if (toward && lateVersion() !== undefined) play(toward);
        else if (picks) draw(picks);
        else return stage.toast(status(state, aim));
        parts.rows.showTarget();
        if (byKey && aim.active) keys.toTarget(aim.confirms);
        else if (byKey && !cardOf(pick)) keys.toHand();
      },
    );
    return button;
  }

  /** @param {string[]} [picks] */
  function notePick(picks) {
    clearTimeout(puttingBack);
    pickedAt = performance.now();
    if (picks?.length === 1) begunAt = pickedAt;
  }

  /** Picks a card that is being dragged. @param {string} pick @param {string} card */
  function lift(pick, card) {
    const { picks } = aim.picks.includes(pick) ? aim : aim.intent(pick);
    notePick(picks);
    draw(picks ?? [pick]);
    parts.rows.showTarget();
    return aim.active || element.querySelector("[data-late]") ? picture(card) : null;
  }

  const parts = {
    rows: rows(spot),
    piles: piles(spot, stage),
    dock: dock(spot, play, stage.news),
    hand: hand(spot, stage.toast),
  };
  const races = [
    raceButton("steal_discard", "thief", play, stage.toast),
    raceButton("stop", "stop", play, stage.toast),
  ];
  const open = openHands();
  const raceBar = h("div", "ar-races", races[0].element, races[1].element);
  const element = h(
    "div",
    "ar-board",
    [parts.rows.element, parts.rows.unseen, parts.piles.element, raceBar],
    [parts.dock.element, parts.hand.element, open.element],
  );
  const keys = keyboard(element, leaving.signal);

  /** @param {PointerEvent} event */
  function hover({ pointerType, type, target }) {
    const card = /** @type {HTMLElement} */ (target).dataset.spot;
    hovered = pointerType === "mouse" && type === "pointerover" ? card : undefined;
    parts.dock.show(state, aim, hovered);
  }
  set(parts.hand.element, { onpointerover: hover, onpointerleave: hover });
  parts.rows.element.addEventListener("click", ({ target }) => {
    const missed = !(/** @type {Element} */ (target).closest("button"));
    if (missed && aim.active) stage.toast(status(state, aim));
  });
  keys.onEscape(() => {
    if (!aim.picks.length) return;
    draw([]);
    keys.toHand();
  });

  /** @param {Action} action @param {HTMLElement} [button] It rests, if it could play again. */
  async function play(action, button) {
    const key = JSON.stringify(action);
    if (sent.has(key)) return stage.toast(shell("press.sent"));
    // Neither a double tap, nor what is left of a play that lost its race, may open a row or the pile.
    noLookUntil = performance.now() + (lateVersion() === undefined ? DOUBLE_TAP_MS : GRACE_MS);
    const answer = stage.act(action);
    if (button && "round" in action && lateVersion() === undefined) rest(button);
    // A race leaves alone the card that was being aimed.
    const race = button?.dataset.race;
    sent.set(key, race ? [`hand:${race === "stop" ? race : "thief"}#0`] : aim.picks);
    draw(race ? aim.picks : []);
    await answer;
    sent.delete(key);
    draw(aim.picks);
  }

  /** @param {string} pick */
  function lookAt(pick) {
    const table = state.view.public;
    const row = table.rows.find(({ colour }) => pick === `row:${colour}`);
    if (row) dialog(state.seats[row.owner].name, ...rowInFull(row, table.variant));
    else {
      const cards = spread([...table.discards].reverse());
      dialog(t("pile.title"), h("p", "soft", t("pile.about")), cards);
    }
  }

  /** @param {string[]} picks @param {State} [shown] Only a state that is new has its events. */
  function draw(picks, shown = state) {
    const stillPicked = picks.length > 0 && picks[0] === aim?.picks[0];
    aim = aiming(shown, picks, begunAt);
    const playing = !!shown.view.private && !shown.view.face_up;
    keys.keepingFocus(() => {
      set(element, { "data-players": shown.seats.length, "data-version": shown.version });
      set(element, { "data-watching": !playing, "data-replay": stage.replay });
      parts.hand.element.hidden = !playing;
      raceBar.hidden = !playing || stage.replay;
      parts.rows.show(shown, aim, stillPicked);
      parts.piles.show(shown, aim);
      parts.dock.show(shown, aim, hovered);
      parts.hand.show(shown, aim, [...sent.values()].flat());
      races[1].element.hidden = leftOut(shown.table.options, "stop");
      for (const race of races) race.show(shown);
    });
    const { mover } = shown.view.public;
    stage.status(status(shown, aim), mover !== null && mover === shown.you);
  }

  /** @param {State} next */
  function show(next) {
    const startFlights = next.events.length ? prepareFlights(element) : null;
    if (startFlights && next.view.public.last_chance && !state?.view.public.last_chance)
      sound("alert");
    const dealt = next.events.some(({ kind }) => DEALS.includes(kind));
    const called = next.view.public.mover === next.you && next.timer?.id !== state?.timer?.id;
    // A card that was being read must not be played by the first tap of my turn.
    if (called && aim?.picks.length) {
      clearTimeout(puttingBack);
      puttingBack = setTimeout(draw, pickedAt + AIMING_MS - performance.now(), []);
    }
    // The rows only change places once the card is put back. A play under way may finish first.
    if (next.events.some(({ kind }) => kind === "changed_chairs")) {
      clearTimeout(puttingBack);
      puttingBack = setTimeout(draw, GRACE_MS, []);
    }
    state = { ...next, events: [] };
    hovered = undefined;
    draw(dealt ? [] : (aim?.picks ?? []), next);
    open.show(next);
    clearTimeout(forcing);
    const forced = stage.replay ? undefined : forcedAction(next);
    // Whoever has picked a card is reading it, and a tab in the background leaves it to the other.
    const force = () => forced && !aim.picks.length && !document.hidden && play(forced);
    if (forced) forcing = setTimeout(force, FORCED_MS);
    for (const [id, near] of hints(next)) {
      stage.hint(id, t(`hint.${id}`), element.querySelector(near) ?? undefined);
    }
    return startFlights?.(next);
  }
  return {
    element,
    show,
    close() {
      leaving.abort();
      parts.rows.close();
      clearTimeout(forcing);
      clearTimeout(puttingBack);
    },
  };
}
