/** Sends a table's commands, and tells the player of a refusal or a close race. */

import { localSeats } from "../board/edges.js";
import { icon } from "../lib/icons.js";
import { toast } from "../lib/overlays.js";
import { explain } from "../lib/problems.js";
import { play } from "../lib/sound.js";
import { t } from "../words.js";

/** @typedef {import("../net/connection.js").Send} Send */

/** @param {string} text */
const photoFinish = (text) => toast(text, { kind: "bright", picture: icon("flag") });

/**
 * @param {{send: Send, redraw: () => void}} table
 * @param {() => import("../game.js").State} state @param {() => import("../game.js").Game} game
 */
export function replies(table, state, game) {
  /** @param {{by: number, margin_ms: number}} race `by` is the seat that lost it. */
  function wonRace({ by, margin_ms }) {
    const { shared, seats } = state();
    // On a shared screen nobody is "you", and a loser who is here has been told already.
    if (shared && localSeats(state()).some(({ seat }) => seat === by)) return;
    photoFinish(t(shared ? "lost_race" : "won_race", { name: seats[by].name, margin_ms }));
  }

  /** @type {Send} */
  async function send(command) {
    const answer = await table.send(command);
    if (answer.type === "ack") return answer;
    if (answer.code === "beaten") {
      const action = /** @type {import("../game.js").Action} */ (command.action);
      if (game().races?.(action) === false) return answer;
      photoFinish(explain(answer, state()));
    } else {
      const text = explain(answer, state());
      const name = state().seats.find(({ member }) => member === command.as)?.name;
      toast(name ? t("moves.for", { name, text }) : text, { kind: "bad" });
    }
    play("bad");
    // A control that already shows the refused change goes back to the table's value.
    if (command.type !== "act") table.redraw();
    return answer;
  }
  return { send, wonRace };
}
