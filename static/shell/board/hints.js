/** A first game's hints: each shown once, one at a time, and only while it is true. */

import { h } from "../dom.js";
import { icon } from "../lib/icons.js";
import { announce, toast } from "../lib/overlays.js";
import { setHints } from "../lib/preferences.js";
import { recall, remember } from "../lib/storage.js";
import { t } from "../words.js";

const READING_MS = 4000;
/** A hint that has to go sooner than this will be shown again. */
const GLANCE_MS = 2000;

const givenHints = () => recall("hints", /** @type {string[]} */ ([]));

/**
 * @param {HTMLElement} notices Hints go here, above the board, so that they cover no card.
 * @param {HTMLElement} stage A tap in it ends a hint.
 */
export function beginnersHints(notices, stage) {
  /** @type {{id: string, urgent: boolean, since: number, bubble: Element, near?: Element} | null} */
  let shown = null;
  let timer = 0;
  /** The hints that the board has given for the present state. @type {Set<string>} */
  const current = new Set();
  let quietUntil = 0;

  function dismiss() {
    clearTimeout(timer);
    shown?.bubble.remove();
    shown?.near?.removeAttribute("data-hinted");
    shown = null;
  }
  stage.addEventListener("click", dismiss, true);
  stage.addEventListener("keydown", ({ key }) => key === "Escape" && dismiss());

  function stop() {
    setHints(false);
    toast(t("coach.stopped"));
  }

  /**
   * @param {string} id @param {string} text @param {Element | undefined} near It is outlined.
   * @param {boolean} urgent The table waits for this player, so this hint replaces one that is not
   *   urgent.
   */
  function hint(id, text, near, urgent) {
    current.add(id);
    const given = givenHints();
    const busy = notices.querySelector(".banner, .recap:not([hidden])") || document.hidden;
    if (!recall("coach", true) || given.includes(id) || busy) return;
    if (performance.now() < quietUntil && !urgent) return;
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

  function withdraw() {
    if (shown && performance.now() - shown.since < GLANCE_MS) {
      remember(
        "hints",
        givenHints().filter((each) => each !== shown?.id),
      );
    }
    dismiss();
  }

  /**
   * Runs `show`, in which the board gives every hint that is true now. One that it leaves out goes.
   * @template Shown @param {() => Shown} show
   * @param {boolean} news Something has been done to this player, and no hint may hide that.
   */
  function renew(show, news) {
    current.clear();
    if (news) quietUntil = performance.now() + READING_MS;
    const result = show();
    if (shown && (news || !current.has(shown.id))) withdraw();
    return result;
  }

  return { hint, dismiss, renew };
}
