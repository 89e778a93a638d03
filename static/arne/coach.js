/** The coach's moves and reasons, in words. */

import { list } from "../shell/words.js";
import { cardName } from "./cards.js";
import { t } from "./view.js";

/** @type {import("../shell/game.js").Coach} */
export const coach = {
  move(action, { seats, you, view }) {
    if (!action) return t("coach.move.nothing");
    const { kind, stack, cards = [] } = action;
    if (!t.has(`coach.move.${kind}`) || (kind === "give" && !cards.length)) {
      return t(`action.${kind}`);
    }
    /** @type {import("./view.js").State["view"]["public"]["rows"]} */
    const rows = view.public.rows;
    const card =
      action.card ?? rows.flatMap((row) => row.stacks).find(({ id }) => id === stack)?.card;
    /** @param {number} owner */
    const row = (owner) =>
      t(`row_of.${owner === you ? "yours" : "other"}`, { name: seats[owner]?.name });
    return t(`coach.move.${kind}`, {
      card: card && cardName(card, "the"),
      cards: action.colour
        ? t(`cards_of.${action.colour}`)
        : list(cards.map((/** @type {string} */ each) => cardName(each, "the"))),
      name: seats[action.opponent]?.name,
      row: row(action.to_owner ?? action.owner),
    });
  },
  remark: ({ key, values }, { seats }) =>
    t(`coach.${key}`, {
      ...values,
      card: values.card && cardName(`${values.card}`, "the"),
      name: seats[Number(values.seat)]?.name,
    }),
};
