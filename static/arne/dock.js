/** Just above the hand: what the picked card does or what last happened, and the main button. */

import { h, keyed, set, write } from "../shell/dom.js";
import { chip } from "../shell/lib/seats.js";
import { isKept, onPress } from "../shell/press.js";
import { cardOf } from "./aim.js";
import { about, cardName } from "./cards.js";
import { whyNot } from "./hand.js";
import { colourOf, t } from "./view.js";

/**
 * @typedef {import("./view.js").State} State
 * @typedef {import("./view.js").Action} Action
 */

/** @param {State} state */
function goal({ view: { public: table } }) {
  if (table.last_chance) return t("last_chance");
  if (table.phase === "last_lap") return t("last_lap");
  const round = table.rounds > 1 ? `${t("round", { n: table.round, of: table.rounds })} · ` : "";
  return round + t(`goal.${table.variant}`);
}

/** @param {Action} action */
function label({ kind, cards }) {
  if (kind === "give") return cards.length ? t("do.give", { count: cards.length }) : t("do.none");
  return t(t.has(`do.${kind}`) ? `do.${kind}` : "do.play");
}

/**
 * @param {import("./board.js").Spot} spot
 * @param {(action: Action, button: HTMLElement) => void} play
 * @param {import("../shell/game.js").Stage["news"]} news
 */
export function dock(spot, play, news) {
  const [title, text, why, older] = [h("b"), h("span"), h("em"), h("span", "ar-older")];
  const words = h("p", {}, title, " ", why, " ", text, " ", older);
  const colours = h("div", "ar-colours");
  const main = h("button", { class: "button primary ar-main", "aria-keyshortcuts": "P" });
  const element = h("div", "ar-dock", words, colours, main);
  /** @type {Action | undefined} */
  let action;
  onPress(
    main,
    () => action,
    (meant) => play(meant, main),
  );

  /** @param {State} state @param {import("./aim.js").Aim} aim @param {string} [hovered] */
  function show(state, aim, hovered) {
    const table = state.view.public;
    const pick = aim.picks[0] ?? hovered;
    const card = pick && cardOf(pick);
    // The moves before stay too, since moves can come quicker than they are read.
    const [last = "", ...before] = news(3);
    const plain = table.variant === "standard" && table.rounds === 1 && table.draw_pile > 0;
    const heading = last && plain && !table.last_chance ? "" : goal(state);
    write(title, card ? cardName(card) : heading);
    write(older, card ? "" : before.join("\n"));
    write(why, card && !aim.playable(pick) ? whyNot(card, state) : "");
    write(text, card ? about(card, table.variant) : last);
    set(element, { "data-card": !!card, "data-warning": !card && table.last_chance });

    const own = colourOf(state, state.you);
    const asked = table.rows
      .map((row) => row.colour)
      .filter((colour) => aim.next(`colour:${colour}`).length)
      .sort((a, b) => Number(b === own) - Number(a === own));
    const choice = (/** @type {string} */ colour) => {
      const mine = colour === own && h("small", {}, t("do.mine"));
      const button = spot(`colour:${colour}`, "button", chip(colour), mine);
      set(button, { "data-lit": true });
      return button;
    };
    keyed(colours, asked, (colour) => colour, choice);
    colours.hidden = !colours.children.length;
    words.hidden = !colours.hidden;

    action = aim.main;
    if (isKept(main)) return;
    main.hidden = !action;
    if (action) write(main, label(action));
  }
  return { element, show };
}
