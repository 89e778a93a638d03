/** The middle of the table: the two piles, and the race buttons, which never move. */

import { ring } from "../shell/board/countdown.js";
import { h, set, write } from "../shell/dom.js";
import { isKept, offerAnew, onPress } from "../shell/press.js";
import { about, cardName, drawNamed, glyph, picture } from "./cards.js";
import { whyNot } from "./hand.js";
import { t } from "./view.js";

/**
 * @typedef {import("./view.js").State} State
 * @typedef {import("./view.js").Action} Action
 */

/** @param {import("./board.js").Spot} spot @param {import("../shell/game.js").Stage} stage */
export function piles(spot, { goOn, toast }) {
  const timer = ring();
  const count = h("b");
  const left = h("span", "ar-left", timer.element, count);
  const draw = h("div", { class: "ar-pile ar-draw", role: "img" }, picture(), left);
  const discards = spot("pile", "ar-pile ar-discards");
  const go = h(
    "button",
    { class: "ar-go", "aria-keyshortcuts": "G" },
    h("span", {}, t("do.go_on")),
  );
  const element = h("div", "ar-piles", draw, go, discards);
  /** The id of the window that is open. @type {number | undefined} */
  let windowId;
  onPress(
    go,
    () => windowId,
    () => {
      if (goOn?.state() === "said") toast(t("go_on.said"));
      goOn?.say();
      showGo();
    },
  );

  function showGo() {
    set(go, { hidden: !goOn?.state(), "aria-pressed": goOn?.state() === "said" });
  }

  /** @param {State} state @param {import("./aim.js").Aim} aim */
  function show(state, aim) {
    const table = state.view.public;
    const top = table.discards.slice(-2);
    const [route] = aim.next("pile");
    timer.show({ ...state, timer: table.phase === "window" ? state.timer : null });
    windowId = goOn?.state() ? state.timer?.id : undefined;
    showGo();
    write(count, table.draw_pile);
    set(draw, { style: { "--depth": Math.min(1, table.draw_pile / 40) } });
    set(draw, {
      "aria-label": t("pile.draw", { count: table.draw_pile }),
      "data-low": table.last_chance,
      "data-spent": !table.draw_pile,
    });
    const card = top.at(-1);
    const label = card ? t("pile.top", { card: cardName(card) }) : t("pile.empty");
    drawNamed(discards, label, () => top.map(picture));
    set(discards, { "data-lit": !!route, "data-late": !!aim.late("pile") });
    if (route) offerAnew(discards);
  }
  return { element, show };
}

/**
 * @param {"steal_discard" | "stop"} kind
 * @param {string} card
 * @param {(action: Action, button: HTMLElement) => void} play
 * @param {(text: string) => void} explain
 */
export function raceButton(kind, card, play, explain) {
  const key = t(`race.${kind}.key`);
  const detail = h("small");
  const element = h(
    "button",
    { class: "ar-race", "data-race": kind, "aria-keyshortcuts": key },
    glyph(card),
    h("span", {}, h("b", {}, t(`race.${kind}.label`)), detail),
  );
  /** @type {Action | undefined} */
  let action;
  let why = "";
  onPress(
    element,
    () => action ?? why,
    (meant) => (typeof meant === "string" ? explain(meant) : play(meant, element)),
  );

  /** @param {State} state */
  function show(state) {
    action = state.legal.find((each) => each.kind === kind);
    const held = state.view.private?.hand.includes(card);
    const lacking = t(`race.${kind}.lacking`);
    why = held ? whyNot(card, state) || t("race.no_target") : `${lacking}. ${about(card, "")}`;
    if (action) offerAnew(element);
    set(element, { "data-ready": !!action });
    if (isKept(element)) return;
    // It keeps its place while I lack its card, so that the other button never moves.
    set(element, { "data-lacking": !held });
    if (!action) write(detail, t("race.not_now"));
    else write(detail, action.card ? cardName(action.card) : t("race.extra_turn"));
  }
  return { element, show };
}
