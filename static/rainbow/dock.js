/** The buttons under the thumb. The big one never moves, and it is Challenge whenever that can be. */

import { ring } from "../shell/board/countdown.js";
import { h, set, write } from "../shell/dom.js";
import { isKept, offerAnew, onPress } from "../shell/press.js";
import { letter, offered, t, turnsAtOnce } from "./view.js";

/**
 * @typedef {import("./view.js").State} State
 * @typedef {{picked: number | null, giving: boolean}} Intent What the player has chosen so far.
 *
 * @typedef {object} Choice
 * @property {string} kind
 * @property {import("./view.js").Action} [action]
 * @property {boolean} [asksWho] It needs a second tap, on a player.
 * @property {string} [whyNot]
 * @property {string} [label]
 * @property {boolean} [plain] There is nothing to press, so the label is shown as plain words.
 */

/** Not A to G, which pick the places. @type {Record<string, string>} */
const KEYS = { challenge: "x", believe: "y" };

/** The big button first. @param {State} state @param {Intent} intent @returns {Choice[]} */
function choices(state, { picked }) {
  /** @param {string} kind @param {string} [whyNot] @param {{place: number | null}} [aim] */
  const choice = (kind, whyNot, aim) => ({ kind, whyNot, action: offered(state, kind, aim) });
  const view = state.view.public;
  const aim = { place: picked };

  // On a shared screen each player answers a bluff at their own edge.
  if (!state.legal.length && (state.shared || !facesBluff(state))) {
    return [{ kind: "watch", whyNot: "why.wait", plain: true }];
  }
  if (offered(state, "honest")) {
    const honest = choice("honest", "why.pick", aim);
    if (turnsAtOnce(state)) return [{ ...honest, label: t("dock.tap_a_place"), plain: true }];
    return [honest, choice("bluff", "why.pick", aim)];
  }
  if (offered(state, "play_again")) {
    const gifts = state.legal.filter((action) => action.kind === "give");
    const give = gifts.length > 1 ? { kind: "give", asksWho: true } : choice("give");
    return [choice("play_again"), give, choice("decline")];
  }
  if (offered(state, "swap")) {
    const places = { one: letter(view.place), other: letter(picked) };
    const label = picked === null ? undefined : t("dock.swap_these", places);
    return [{ ...choice("swap", "why.pick", aim), label }, choice("decline")];
  }
  if (offered(state, "decline")) {
    return [choice(offered(state, "show") ? "show" : "shuffle"), choice("decline")];
  }
  return [choice("challenge", whyNoAnswer(state)), choice("believe", whyNoAnswer(state))];
}

/** Whether another player's bluff is open, or is being turned over. @param {State} state */
const facesBluff = ({ you, view: { public: view } }) =>
  view.active !== you && (view.phase === "challenge" || (view.phase === "reveal" && view.bluffed));

/** @param {State} state */
const whyNoAnswer = ({ view }) =>
  view.public.phase === "challenge" ? "refusal.already_believed" : "refusal.no_claim";

/** @type {NonNullable<import("../shell/game.js").Game["reactions"]>} */
export function reactions(state, seat) {
  const [whyNot, idle] = [t(whyNoAnswer(state)), !facesBluff({ ...state, you: seat })];
  const kinds = state.table.options.bluffing ? ["challenge", "believe"] : [];
  return kinds.map((kind) => ({ kind, label: t(`dock.${kind}`), whyNot, idle }));
}

/** @param {(choice: Choice, button: HTMLElement) => void} then */
export function dock(then) {
  const countdown = ring();
  /** @type {Choice[]} */
  let shown = [];

  const slots = [0, 1, 2].map((index) => {
    const label = h("span");
    const button = h("button", index ? "button" : "button primary", label);
    onPress(
      button,
      () => shown[index],
      (choice) => then(choice, button),
    );
    return { button, label };
  });
  const main = slots[0].button;
  main.prepend(h("span", "rb-countdown", countdown.element));
  const noBluff = h("p", { hidden: true }, t("dock.no_bluff"));
  const element = h(
    "div",
    { class: "rb-dock", role: "group", "aria-label": t("dock.name") },
    slots.map((slot) => slot.button),
    noBluff,
  );

  /** @param {State} state @param {Intent} intent @param {boolean} sending A move awaits its answer. */
  function show(state, intent, sending) {
    const open = !!offered(state, "challenge");
    countdown.show(open ? state : { timer: null });
    const kept = slots.map(({ button }) => button).filter(isKept);
    for (const button of kept) {
      set(button, { "aria-disabled": true });
      if (open) offerAnew(button);
    }
    if (kept.length) return;
    shown = choices(state, intent);
    noBluff.hidden = !(state.table.options.bluffing && turnsAtOnce(state));
    for (const [index, { button, label }] of slots.entries()) {
      const choice = shown[index];
      if (!choice && button === document.activeElement) main.focus();
      set(button, { hidden: !choice, "data-kind": choice?.kind, "data-plain": choice?.plain });
      if (!choice) continue;
      write(label, choice.label ?? t(`dock.${choice.kind}`));
      set(button, {
        "aria-disabled": sending || !(choice.action || choice.asksWho),
        "aria-pressed": choice.asksWho ? intent.giving : null,
        "aria-keyshortcuts": KEYS[choice.kind],
      });
    }
  }
  return { element, main, show };
}
