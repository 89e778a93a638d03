/** A first game's hints: each shown once, one at a time, and gone at the next tap. */

import { h, set } from "../dom.js";
import { icon } from "../lib/icons.js";
import { announce, toast } from "../lib/overlays.js";
import { recall, remember } from "../lib/storage.js";
import { t } from "../words.js";

const READING_MS = 4000;

/** @param {boolean} on Turning hints on starts them afresh. */
export function setCoaching(on) {
  remember("coach", on);
  if (on) remember("hints", []);
}

/** @param {HTMLElement} surface The box that hints stay within. */
export function coach(surface) {
  /** @type {HTMLElement | undefined} */
  let bubble;
  let since = 0;

  function dismiss() {
    bubble?.remove();
  }
  surface.addEventListener("click", dismiss, true);
  surface.addEventListener("keydown", ({ key }) => key === "Escape" && dismiss());

  function stop() {
    setCoaching(false);
    toast(t("coach.stopped"));
  }

  /** @param {string} id @param {string} text @param {Element} [near] */
  function hint(id, text, near) {
    const given = recall("hints", /** @type {string[]} */ ([]));
    const reading = bubble?.isConnected && performance.now() - since < READING_MS;
    if (!recall("coach", true) || given.includes(id) || reading) return;
    remember("hints", [...given, id]);
    dismiss();
    const off = h("button", { onclick: stop }, t("coach.stop"));
    const shown = h("div", "hint", icon("bulb"), h("p", {}, text), off);
    bubble = shown;
    since = performance.now();
    surface.append(shown);
    if (near) requestAnimationFrame(() => point(shown, near));
    announce(text);
    setTimeout(() => shown.remove(), READING_MS + text.length * 70);
  }

  /** @param {HTMLElement} shown @param {Element} near */
  function point(shown, near) {
    const [room, box, own] = [surface, near, shown].map((each) => each.getBoundingClientRect());
    const above = box.top - room.top > own.height + 16;
    if (!box.width || (!above && room.bottom - box.bottom < own.height + 16)) return;
    const middle = box.left + box.width / 2 - room.left;
    const left = Math.max(8, Math.min(middle - own.width / 2, room.width - own.width - 8));
    const top = (above ? box.top - own.height - 10 : box.bottom + 10) - room.top;
    set(shown, {
      "data-side": above ? "above" : "below",
      style: { top: `${top}px`, left: `${left}px`, "--tail": `${middle - left}px` },
    });
  }

  return { hint, dismiss };
}
