/** Turns the server's refusals into text, and shows them. */

import { t, words } from "../words.js";
import { toast } from "./overlays.js";

/**
 * A refusal in the player's language. The server's English is the last resort.
 * @param {import("../game.js").Problem} problem
 * @param {import("../game.js").BoardState} [state] Needed for a game's own refusals, and for those
 *   that name a seat.
 */
export function explain({ code, message, values }, state) {
  if (t.has(`cause.${values?.cause}`)) {
    const seconds = Number(values?.retry_after);
    return t("try_later", { cause: t(`cause.${values?.cause}`), seconds });
  }
  const key = `refusal.${code}`;
  const catalogue = [words(state?.table.game ?? "shell"), t].find((each) => each.has(key));
  const name = state?.seats[Number(values?.by)]?.name;
  return catalogue?.(key, { name, ...values }) ?? message ?? t("refusal.offline");
}

/** @param {import("../game.js").Problem} problem */
export const showProblem = (problem) => toast(explain(problem), { kind: "bad" });

/** Whether a request worked. If not, this says why. @param {{problem?: import("../game.js").Problem}} answer */
export function accepted({ problem }) {
  if (problem) showProblem(problem);
  return !problem;
}
