/** The screen for someone who waits for the host to let them in. It shows nothing of the table. */

import { h, write } from "../dom.js";
import { narrowScreen } from "../lib/layout.js";
import { setTitle } from "../lib/title.js";
import { t } from "../words.js";

/**
 * The number that lets the host tell two requests for the same seat apart.
 * @param {number} member
 */
export const requestNumber = (member) => member + 1;

/** @param {import("../game.js").State} state */
export const atDoor = ({ me, table }) =>
  table.spectators.some(({ member, knocking }) => member === me && knocking);

/** @param {import("./room.js").Room} room @returns {import("./room.js").Scene} */
export function door(room) {
  const [{ member, claims_member }] = room.state().table.spectators;
  const trouble = h("p", { class: "complaint", role: "status" });
  const ofOwner = claims_member !== null && claims_member === room.state().table.owner;
  const claiming = claims_member !== null && [
    h("p", "note", t("door.number", { number: requestNumber(member) })),
    h("p", "soft", t("door.alone")),
  ];
  const element = narrowScreen(
    h("h1", {}, t("door.waiting")),
    h("p", {}, t(ofOwner ? "door.owner" : "door.asked")),
    ...((!ofOwner && claiming) || []),
    trouble,
    h("button", { class: "button", onclick: room.leave }, t("door.give_up")),
  );
  setTitle(t("door.waiting"));
  return {
    element,
    show() {},
    interrupt: (text) => write(trouble, text),
  };
}
