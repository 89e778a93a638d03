/**
 * The hint: a person whose only opponents are bots may ask for a move, and is told why it is good.
 */

import { spotlight } from "../../board/spotlight.js";
import { announce, iconButton, toast } from "../../lib/overlays.js";
import { t, words } from "../../words.js";

/** @typedef {import("../../game.js").State} State @typedef {import("../../game.js").Action} Action */

/**
 * @param {import("../room.js").Room} room
 * @param {import("../../game.js").Game} game
 * @param {HTMLElement} table The table screen's element.
 */
export function advice(room, game, table) {
  const button = iconButton("bulb", t("advice.ask"), () => room.send({ type: "advise" }));
  button.setAttribute("aria-keyshortcuts", "H");
  const light = spotlight(table);
  /** @type {Action | null} */
  let advised = null;

  function clear() {
    advised = null;
    light.show([]);
  }

  /** @param {State} state */
  function show({ status, you, seats, legal, table: { spectators, daily } }) {
    const alone = seats.every((seat, at) => seat.bot || at === you);
    button.hidden = status !== "playing" || you === null || !alone || !!daily;
    // On a phone this button replaces the chat button, since there is nobody to chat with.
    table.toggleAttribute("data-alone", !button.hidden && !spectators.length);
    if (!legal.some((action) => JSON.stringify(action) === JSON.stringify(advised))) clear();
  }

  /** @param {{action: Action | null, reason: import("../../game.js").Remark | null}} frame */
  function receive({ action, reason }) {
    const state = room.state();
    advised = action;
    light.show((action && game.controls?.(action, state)) || []);
    const choice = action
      ? t("advice.choice", { action: words(state.table.game)(`action.${action.kind}`) })
      : t("advice.nothing");
    toast([choice, reason && game.coach?.remark(reason, state)].filter(Boolean).join(" "));
    if (action) announce(light.names());
  }

  return { button, show, receive, clear };
}
