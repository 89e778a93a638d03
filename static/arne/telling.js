/** Events, in words. */

import { list } from "../shell/words.js";
import { parts } from "./art.js";
import { cardName } from "./cards.js";
import { t } from "./view.js";

/**
 * @param {import("../shell/game.js").GameEvent} event
 * @param {Pick<import("./view.js").State, "seats" | "you">} table
 */
export function describe(event, { seats }) {
  const { kind, seat, card, count } = event;
  const name = (/** @type {number} */ who) => seats[who]?.name;
  const where = (/** @type {number} */ owner) =>
    t(owner === seat ? "where.own" : "where.other", { name: name(owner) });
  const cards = (event.cards ?? []).map((/** @type {string} */ each) => cardName(each, "the"));
  const values = {
    name: name(seat),
    other: name(event.opponent ?? event.asker ?? event.owner),
    card: card && cardName(card, "the"),
    cards: kind === "asked" ? t(`cards_of.${event.colour ?? "black"}`) : list(cards),
    where: where(event.to_owner ?? event.owner),
    round: event.round,
    count,
  };
  const say = (variant = "") => t(`event.${kind}${variant && `.${variant}`}`, values);
  switch (kind) {
    case "turn_started":
      return say(event.extra ? "extra" : "regular");
    case "drew":
      if (cards.length) return say("seen");
      return count > 1 ? say("unseen") : null;
    case "took":
    case "gave":
      if (!count) return say("nothing");
      return say(cards.length ? "seen" : "unseen");
    case "discarded":
      return say(parts(card) ? "value" : "action");
    case "locked":
      return say(card.endsWith("minus") ? "minus" : "crash");
    default:
      return say();
  }
}
