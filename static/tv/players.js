/** A player's line on the TV, with their whole name. */

import { h } from "../shell/dom.js";
import { icon } from "../shell/lib/icons.js";
import { chip, presence, presenceSign } from "../shell/lib/seats.js";
import { number, t as shell } from "../shell/words.js";

/**
 * @param {import("../shell/game.js").Seat} seat
 * @param {number} [score] @param {boolean} [leads] @param {boolean} [playing] It is their turn.
 */
export function playerLine(seat, score, leads = false, playing = false) {
  const note = presence(seat);
  const sign = note && { role: "img", "aria-label": note };
  return h(
    "li",
    { "aria-current": playing },
    chip(seat.colour),
    h("bdi", {}, seat.name),
    sign ? h("span", sign, presenceSign(seat)) : null,
    leads && h("span", { role: "img", "aria-label": shell("strip.leads") }, icon("crown")),
    score !== undefined && h("b", {}, number(score)),
  );
}
