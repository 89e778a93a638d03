/** Events, in words. */

import { list } from "../shell/words.js";
import { parts } from "./art.js";
import { cardName } from "./cards.js";
import { ROUTINE, t } from "./view.js";

/** @typedef {import("../shell/game.js").Game} Game */

/** Action cards whose own event follows their discard, and names who played them. */
const TOLD_BY_EFFECT = /^(take_one|ask_colour|ask_black|pass_hands|change_chairs)$/;

/** @type {NonNullable<Game["concerns"]>} */
export function concerns(event, you) {
  const { kind, seat, owner, to_owner, opponent, asker } = event;
  if (ROUTINE.includes(kind)) return "nobody";
  if (["round_started", "last_lap_started", "passed"].includes(kind) || you === null)
    return "table";
  const everyone = kind === "passed_hands" || kind === "changed_chairs";
  return everyone || [seat, owner, to_owner, opponent, asker].includes(you) ? "me" : "table";
}

/** Which of its kind's texts an event takes, or null for none. @param {import("../shell/game.js").GameEvent} event */
function variantOf({ kind, card, cards, count, extra }) {
  switch (kind) {
    case "turn_started":
      return extra ? ".extra" : ".regular";
    case "drew":
      if (cards.length) return ".seen";
      return count > 1 ? ".unseen" : null;
    case "took":
    case "gave":
      if (!count) return ".nothing";
      // Value cards that answer an Ask are each told as they are laid.
      if (kind === "gave" && cards.length && parts(cards[0]) && !cards[0].endsWith("minus")) {
        return null;
      }
      return cards.length ? ".seen" : ".unseen";
    case "discarded":
      if (TOLD_BY_EFFECT.test(card)) return null;
      return parts(card) ? ".value" : ".action";
    case "locked":
      return card.endsWith("minus") ? ".minus" : ".crash";
    default:
      return "";
  }
}

/** @type {Game["describe"]} */
export function describe(event, { seats, you }, audience) {
  const { kind, seat, card, count } = event;
  const variant = variantOf(event);
  if (variant === null) return null;
  const me = audience === "record" ? null : you;
  const other = event.opponent ?? event.asker ?? event.owner;
  /** @param {number} owner */
  function row(owner) {
    const whose = owner === me ? "yours" : owner === seat ? "own" : "other";
    return t(`row_of.${whose}`, { name: seats[owner]?.name });
  }
  const cards = (event.cards ?? []).map((/** @type {string} */ each) => cardName(each, "the"));
  const voice = seat === me ? "by_you" : other === me ? "to_you" : "event";
  const key = kind + variant;
  return t(`${t.has(`${voice}.${key}`) ? voice : "event"}.${key}`, {
    name: seats[seat]?.name,
    other: seats[other]?.name,
    card: card && cardName(card, "the"),
    cards: kind === "asked" ? t(`cards_of.${event.colour ?? "black"}`) : list(cards),
    from: row(event.owner),
    row: row(event.to_owner ?? event.owner),
    round: event.round,
    count,
  });
}
