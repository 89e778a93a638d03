/** My hand; or in a replay with all cards up, everyone's. */

import { fill, h, keyed, set, write } from "../shell/dom.js";
import { slide } from "../shell/lib/motion.js";
import { seatBadge } from "../shell/lib/seats.js";
import { tookAPlace } from "../shell/press.js";
import { cardOf, handPicks } from "./aim.js";
import { isBlack } from "./art.js";
import { about, cardName, picture } from "./cards.js";
import { colourOf, DEALS, ROUTINE, t } from "./view.js";

/** @typedef {import("./view.js").State} State */

/** Why a card of mine cannot be played now, or "". @param {string} card @param {State} state */
export function whyNot(card, { view: { private: own } }) {
  const code = own?.idle[card] ?? (isBlack(card) ? own?.no_black : own?.no_white);
  return code ? t(`refusal.${code}`) : "";
}

/** @param {import("./board.js").Spot} spot @param {(text: string) => void} explain */
export function hand(spot, explain) {
  const element = h("section", { class: "ar-hand", "aria-label": t("hand.mine") });
  /** @type {string[]} */
  let picks = [];
  let places = 0;
  let shown = "";

  /**
   * A card that comes takes a free place at the end, and one that is taken leaves a gap, so that no
   * other moves under a finger. The hand is sorted again when its holder plays.
   * @param {State} state
   */
  function takePlaces({ view, events, you, version }) {
    const sorted = handPicks(view.private?.hand ?? []);
    const played = events.some(({ kind, seat }) => seat === you && !ROUTINE.includes(kind));
    const jumped = !shown || (!events.length && `${you} ${version}` !== shown);
    const dealt = events.some(({ kind }) => DEALS.includes(kind));
    const afresh = played || jumped || dealt;
    shown = `${you} ${version}`;
    picks = afresh ? sorted : [...new Set([...picks, ...sorted])];
    places = afresh ? picks.length + 1 : Math.max(places, picks.length);
  }

  /** @param {State} state @param {import("./aim.js").Aim} aim @param {string[]} sent */
  function show(state, aim, sent) {
    takePlaces(state);
    const held = handPicks(state.view.private?.hand ?? []);
    const given = aim.main?.kind === "give" ? aim.main.cards : [];

    /** @param {HTMLElement} button @param {string} pick */
    function update(button, pick) {
      if (!held.includes(pick)) return;
      const card = cardOf(pick) ?? "";
      const [playable, picked] = [aim.playable(pick), aim.picks.includes(pick)];
      const name = cardName(card);
      write(button.children[0], playable ? t("hand.playable", { name }) : name);
      set(button, {
        "aria-pressed": picked,
        title: `${about(card, state.view.public.variant)} ${playable ? "" : whyNot(card, state)}`,
        "data-playable": playable,
        "data-lit": aim.active && !picked && aim.next(pick).length > 0,
        "data-raised": picked || sent.includes(pick) || (!aim.active && given.includes(card)),
      });
    }
    const arrange = () => {
      set(element, { style: { "--cards": places, "--half": Math.ceil(places / 2) } });
      const create = (/** @type {string} */ pick) =>
        held.includes(pick)
          ? spot(pick, "ar-held", h("span", "sr-only"), picture(cardOf(pick)))
          : h("span", { class: "ar-gap", onclick: () => explain(t("hand.gone")) });
      keyed(element, picks, (pick) => `${pick} ${held.includes(pick)}`, create, update);
    };
    if (state.events.length) slide(element.children, arrange, { duration: 200 });
    else arrange();
    if (state.events.some(({ kind }) => kind === "passed_hands")) {
      for (const card of element.children) tookAPlace(card);
    }
  }
  return { element, show };
}

/** A line of small cards. @param {string[]} cards */
export const spread = (cards) =>
  h(
    "div",
    "ar-spread",
    cards.map((card) => {
      const name = cardName(card);
      return h("span", { role: "img", "aria-label": name, title: name }, picture(card));
    }),
  );

export function openHands() {
  const element = h("section", { class: "ar-open", tabindex: 0, "aria-label": t("hand.all") });

  /** @param {State} state */
  function show(state) {
    const cards = state.view.face_up;
    element.hidden = !cards;
    if (!cards) return;
    const hands = cards.hands.map((held, seat) =>
      h("div", {}, seatBadge().show(state.seats[seat], colourOf(state, seat)), spread(held)),
    );
    const coming = spread(cards.draw_pile.slice(-8).reverse());
    fill(element, hands, h("div", {}, h("b", {}, t("hand.coming")), coming));
  }
  return { element, show };
}
