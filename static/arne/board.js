/** ARNE's table. It shows a state, lights up what `legal` allows, and sends what is tapped. */

import { h, set } from "../shell/dom.js";
import { dialog } from "../shell/lib/overlays.js";
import { play as sound } from "../shell/lib/sound.js";
import { lateVersion, mustHoldStill, onPress } from "../shell/press.js";
import { t as shell } from "../shell/words.js";
import { aiming, cardOf } from "./aim.js";
import { piles, raceButton } from "./centre.js";
import { dock } from "./dock.js";
import { takeOff } from "./flights.js";
import { hand, openHands, spread } from "./hand.js";
import { leftOut } from "./house.js";
import { keyboard } from "./keys.js";
import { hints, status } from "./prompts.js";
import { rows } from "./rows.js";
import { rowInFull } from "./sheet.js";
import { t, UPHEAVALS } from "./view.js";

/**
 * @typedef {import("./view.js").State} State
 * @typedef {import("./view.js").Action} Action
 * @typedef {(pick: string, className: string, ...content: import("../shell/dom.js").Child[])
 *   => HTMLButtonElement} Spot Makes the button for a spot: see aim.js.
 */

/** On a quick line, the answer to a tap is back before the second half of a double tap. */
const DOUBLE_TAP_MS = 400;
/** A card picked less long ago than this is being aimed. After that, it was only being read. */
const AIMING_MS = 2000;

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
  let pickedAt = 0;
  let puttingBack = 0;

  /** @type {Spot} */
  function spot(pick, className, ...content) {
    const button = h("button", { class: className, "data-spot": pick }, content);
    onPress(
      button,
      () => aim.intent(pick),
      ({ action, picks, toward, look }) => {
        const byKey = button.matches(":focus-visible");
        if (look) return lookAt(look);
        clearTimeout(puttingBack);
        pickedAt = performance.now();
        if (action) play(action);
        // The race for this target is lost already, so there is nothing left to choose.
        else if (toward && lateVersion() !== undefined) play(toward);
        else if (picks) draw(picks);
        else return stage.toast(status(state, aim));
        if (byKey && aim.active) keys.toTarget();
        else if (byKey && !cardOf(pick)) keys.toHand();
      },
    );
    return button;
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
    [parts.rows.element, parts.piles.element, raceBar],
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
    if (button?.ariaDisabled === "true") return stage.toast(t("refusal.already_played"));
    const answer = stage.act(action);
    if (button && "round" in action && lateVersion() === undefined) {
      set(button, { "aria-disabled": true });
      setTimeout(() => set(button, { "aria-disabled": null }), DOUBLE_TAP_MS);
    }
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
    aim = aiming(shown, picks);
    const playing = !!shown.view.private && !shown.view.face_up;
    keys.keepingFocus(() => {
      set(element, { "data-players": shown.seats.length, "data-version": shown.version });
      set(element, { "data-watching": !playing, "data-replay": stage.replay });
      parts.hand.element.hidden = !playing;
      raceBar.hidden = !playing || stage.replay;
      parts.rows.show(shown, aim, stillPicked || mustHoldStill());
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
    const land = next.events.length ? takeOff(element) : null;
    if (land && next.view.public.last_chance && !state?.view.public.last_chance) sound("alert");
    const upheaval = next.events.some(({ kind }) => UPHEAVALS.includes(kind));
    const called = next.view.public.mover === next.you && next.timer?.id !== state?.timer?.id;
    // A card that was being read must not be played by the first tap of my turn.
    if (called && aim?.picks.length) {
      clearTimeout(puttingBack);
      puttingBack = setTimeout(draw, pickedAt + AIMING_MS - performance.now(), []);
    }
    state = { ...next, events: [] };
    hovered = undefined;
    draw(upheaval ? [] : (aim?.picks ?? []), next);
    open.show(next);
    for (const [id, near] of hints(next)) {
      stage.hint(id, t(`hint.${id}`), element.querySelector(near) ?? undefined);
    }
    return land?.(next);
  }
  return {
    element,
    show,
    close() {
      leaving.abort();
      clearTimeout(puttingBack);
    },
  };
}
