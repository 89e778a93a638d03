/** What appears over the page: dialogs, toasts, and announcements for screen readers. */

import { h, keyed } from "../dom.js";
import { t } from "../words.js";
import { icon } from "./icons.js";

/** @typedef {import("../dom.js").Child} Child */

const liveRegion = () => h("div", { class: "spoken sr-only", "aria-live": "polite" });
const layer = () => [h("div", { class: "toasts", "aria-hidden": true }), liveRegion()];
const pageLayer = h("div", {}, layer());
document.body.append(pageLayer);

/**
 * A modal dialog hides the rest of the page, from screen readers too. So each dialog has its own
 * place for toasts and announcements.
 * @param {string} part
 */
const topmost = (part) =>
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? pageLayer).querySelector(part);

/** Announces a text to screen readers, then removes it from the page. @param {string} text */
export function announce(text) {
  const line = h("p", {}, text);
  topmost(".spoken")?.append(line);
  setTimeout(() => line.remove(), 2500);
  return line;
}

/** @type {(() => Element) | undefined} */
let toastPlace;

/**
 * Until `signal` aborts, toasts go in this place, one at a time, so that they cover no card.
 * One that is still there then moves to the usual place.
 * @param {() => Element} place @param {AbortSignal} signal
 */
export function placeToasts(place, signal) {
  toastPlace = place;
  signal.addEventListener("abort", () => {
    if (toastPlace === place) toastPlace = undefined;
    topmost(".toasts")?.append(...place().querySelectorAll(".toast"));
  });
}

/**
 * @param {string} text
 * @param {{picture?: Child, kind?: string, ms?: number}} [look]
 */
export function toast(text, { picture, kind = "", ms = 2500 + text.length * 45 } = {}) {
  const placed = document.querySelector("dialog[open]") ? undefined : toastPlace?.();
  const toasts = placed?.isConnected ? placed : topmost(".toasts");
  const element = h("p", `toast ${kind}`, picture, h("span", {}, text));
  for (const [index, old] of [...(toasts?.querySelectorAll(".toast") ?? [])].reverse().entries()) {
    if (toasts === placed || index > 0 || old.textContent === text) old.remove();
  }
  toasts?.append(element);
  setTimeout(() => element.remove(), ms);
  announce(text);
}

/** @param {import("./icons.js").IconName} name @param {string} label @param {() => void} onclick */
export const iconButton = (name, label, onclick) =>
  h(
    "button",
    { class: "button quiet round", "aria-label": label, title: label, onclick },
    icon(name),
  );

/** Opens a dialog, which removes itself on closing. @param {string} title @param {Child[]} content */
export function dialog(title, ...content) {
  /** Leaving a field saves it. Safari would close the dialog with the focus still in there. */
  const leaveField = () =>
    /** @type {HTMLElement | null} */ (element.querySelector("input:focus"))?.blur();
  function close() {
    leaveField();
    element.close();
  }
  const element = h(
    "dialog",
    { "aria-label": title, oncancel: leaveField, onclose: () => element.remove() },
    h(
      "div",
      "dialog-head",
      h("h2", { dir: "auto" }, title),
      iconButton("close", t("close"), close),
    ),
    h("div", { class: "dialog-body stack", tabindex: 0 }, content),
    layer(),
  );
  let fromOutside = false;
  element.onpointerdown = ({ target }) => {
    fromOutside = target === element;
  };
  element.onclick = ({ target, detail }) => {
    // The second half of a double tap was meant for the button that opened the dialog.
    if (fromOutside && target === element && detail < 2) close();
  };
  document.body.append(element);
  element.showModal();
  return element;
}

/** Whether the user is typing or has a dialog open, so that the focus must not be moved. */
export const occupied = () => !!document.querySelector("dialog[open], input:focus");

export function closeDialogs() {
  for (const each of [...document.querySelectorAll("dialog")].reverse()) each.close();
}

/**
 * A dialog's button can appear under the finger, so the buttons are disabled until a double tap
 * would be over.
 */
const BUTTONS_WAIT_MS = 500;

/**
 * Asks before something that cannot be undone.
 * @param {string} verb @param {string} text @param {() => void} run @param {Child} [choices]
 * @param {string} [otherwise] The label of the button that does nothing.
 */
export function askFirst(verb, text, run, choices, otherwise = t("cancel")) {
  const row = h("div", "buttons");
  const asking = dialog(verb, h("p", {}, text), choices, row);
  row.onclick = ({ target }) => target !== row && asking.close();
  offer(row, [
    { label: otherwise, run() {} },
    { label: verb, run, primary: true },
  ]);
  const answers = [...row.querySelectorAll("button")];
  for (const answer of answers) answer.disabled = true;
  setTimeout(() => {
    for (const answer of answers) answer.disabled = false;
  }, BUTTONS_WAIT_MS);
}

/**
 * @typedef {object} Offer
 * @property {string} label
 * @property {string} [help] A second line, in smaller print.
 * @property {() => unknown} [run]
 * @property {string} [href] Opens in a new tab, so that the player stays connected to the table.
 * @property {import("./icons.js").IconName} [icon]
 * @property {boolean} [primary]
 */

/** Keeps a row of buttons up to date. @param {Element} row @param {(Offer | false)[]} offers */
export function offer(row, offers) {
  keyed(
    row,
    offers.filter((each) => each !== false),
    (each) => each.label + (each.href ?? "") + (each.help ?? ""),
    (each) =>
      h(
        each.href ? "a" : "button",
        each.href ? { href: each.href, target: "_blank" } : { "aria-description": each.help },
        each.icon && icon(each.icon),
        each.help
          ? h("span", "caption", each.label, h("small", { "aria-hidden": true }, each.help))
          : each.label,
      ),
    (element, each) => {
      element.className = each.primary ? "button primary" : "button";
      element.onclick = () => void each.run?.();
    },
  );
}
