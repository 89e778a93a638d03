/** The coach's moves and reasons, in words. */

import { signed } from "../shell/words.js";
import { letter, t } from "./view.js";

/** @type {import("../shell/game.js").Coach} */
export const coach = {
  move(action) {
    const kind = action?.kind ?? "nothing";
    const key = t.has(`coach.move.${kind}`) ? `coach.move.${kind}` : `action.${kind}`;
    return t(key, { place: letter(action?.place ?? null) });
  },
  remark: ({ key, values }) =>
    t(`coach.${key}`, {
      ...values,
      colour: values.colour && t(`the.${values.colour}`),
      place: letter(Number(values.place)),
      to: letter(Number(values.to)),
      gold: signed(Number(values.gold)),
    }),
};
