/** A first game's hints: each shown once, one at a time, and gone at the next tap. */

import { h } from "../dom.js";
import { icon } from "../lib/icons.js";
import { announce, toast } from "../lib/overlays.js";
import { setCoaching } from "../lib/preferences.js";
import { recall, remember } from "../lib/storage.js";
import { t } from "../words.js";

const READING_MS = 4000;

/**
 * @param {HTMLElement} notices Hints go here, above the board, so that they cover no card.
 * @param {HTMLElement} stage A tap in it ends a hint.
 */
export function coach(notices, stage) {
  /** @type {{id: string, urgent: boolean, since: number, bubble: Element, near?: Element} | null} */
  let shown = null;
  let timer = 0;

  function dismiss() {
    clearTimeout(timer);
    shown?.bubble.remove();
    shown?.near?.removeAttribute("data-hinted");
    shown = null;
  }
  stage.addEventListener("click", dismiss, true);
  stage.addEventListener("keydown", ({ key }) => key === "Escape" && dismiss());

  function stop() {
    setCoaching(false);
    toast(t("coach.stopped"));
  }

  /**
   * @param {string} id @param {string} text @param {Element | undefined} near It is outlined.
   * @param {boolean} urgent The table waits for this player, so this hint replaces one that is not
   *   urgent.
   */
  function hint(id, text, near, urgent) {
    const given = recall("hints", /** @type {string[]} */ ([]));
    if (!recall("coach", true) || given.includes(id) || notices.querySelector(".banner")) return;
    const unread = shown && performance.now() - shown.since < READING_MS ? shown : null;
    if (unread && (unread.urgent || !urgent)) return;
    // A hint that is replaced before it could be read will be shown again.
    remember("hints", [...given.filter((each) => each !== unread?.id), id]);
    dismiss();
    const off = h("button", { onclick: stop }, t("coach.stop"));
    const bubble = h("div", "hint", icon("bulb"), h("p", {}, text), off);
    shown = { id, urgent, since: performance.now(), bubble, near };
    notices.append(bubble);
    near?.toggleAttribute("data-hinted", true);
    announce(text);
    timer = setTimeout(dismiss, READING_MS + text.length * 70);
  }

  return { hint, dismiss };
}
