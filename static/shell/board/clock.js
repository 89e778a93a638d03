/** The time that is left. At a live table it is also the button that says "Wait!". */

import { h, set, write } from "../dom.js";
import { GRACE_MS } from "../input/grace.js";
import { onPress } from "../input/presses.js";
import { toast } from "../lib/overlays.js";
import { t } from "../words.js";
import { ring } from "./countdown.js";

/** @typedef {import("../game.js").BoardState} State */

/** @param {(timer: number) => void} [stretch] Without it, nobody can ask for more time. */
export function clock(stretch) {
  const timer = ring();
  const seconds = h("span");
  const face = h("span", { class: "clock", "aria-hidden": true }, timer.element, seconds);
  const label = h("span", { "aria-hidden": true }, t("wait.label"));
  const attributes = {
    class: "wait",
    title: t("wait.help"),
    "aria-keyshortcuts": "w",
  };
  const button = h("button", attributes, h("span", "sr-only", t("wait.label")), face, label);
  /** @type {State["timer"]} */
  let shown = null;
  /** The wait that a press is still taken to mean, just after it has ended. */
  let ended = { id: 0, until: 0 };
  if (stretch)
    onPress(button, () => (performance.now() < ended.until ? ended.id : shown?.id), stretch);

  /** @param {State} state */
  function show(state) {
    const { timer: next, seats, table } = state;
    if (next?.stretched && next.id === shown?.id && !shown.stretched) {
      const asker = [...seats, ...(table.spectators ?? [])].find(
        (each) => each.member === next.stretched_by,
      );
      const key = asker === seats[state.you ?? -1] ? "wait.said_you" : "wait.said";
      toast(asker ? t(key, { name: asker.name }) : t("wait.said_unnamed"));
    }
    if (shown && next?.id !== shown.id) {
      // The window that follows a turn is short, so a press can be meant for it at once.
      const opensWindow = shown.mover !== null && next?.mover === null;
      const late = shown.stretchable && !opensWindow;
      ended = { id: shown.id, until: late ? performance.now() + GRACE_MS : 0 };
    }
    shown = next;
    timer.show(state);
    set(button, { hidden: next?.left_ms == null, "aria-disabled": !next?.stretchable });
  }

  /** Returns whether the count has just come down to five. @param {number} left In milliseconds. */
  function count(left) {
    const text = left > 0 && left < 99_000 ? `${Math.ceil(left / 1000)}` : "";
    const hurry = text === "5" && seconds.textContent === "6";
    write(seconds, text);
    return hurry;
  }
  return { element: stretch ? button : face, show, count };
}
