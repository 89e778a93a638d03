/**
 * A member's screen during a tournament. It shows their side table while they play or watch one,
 * and the hall the rest of the time. The socket to the main table stays open throughout.
 */

import { focusHeading, h } from "../dom.js";
import { closeDialogs } from "../lib/overlays.js";
import { ownTable } from "./facts.js";
import { hall } from "./hall.js";
import { sideTable } from "./side_table.js";

const TRY_AGAIN_MS = 3000;

/**
 * @param {import("../room/room.js").Room} room @param {import("../game.js").Game} game
 * @returns {import("../room/room.js").Scene}
 */
export function evening(room, game) {
  const element = h("div", "room");
  /** The side tables that this page has come back from. @type {Set<string>} */
  const left = new Set();
  /** @type {ReturnType<typeof hall> | undefined} */
  let waiting;
  /** @type {ReturnType<typeof sideTable> | undefined} */
  let side;
  let trouble = "";
  let closed = false;

  /** Changes what is on screen, without taking the focus from a chat line. @param {() => void} change */
  function swap(change) {
    const typing = room.chat.typing();
    closeDialogs();
    change();
    if (typing) room.chat.resume();
    else if (document.activeElement === document.body) focusHeading(element);
  }

  function toHall() {
    const leaving = side;
    side = undefined;
    if (waiting) return leaving?.close();
    swap(() => {
      leaving?.close();
      waiting = hall(room, game, visit);
      waiting.interrupt(trouble);
      waiting.show(room.state());
      element.replaceChildren(waiting.element);
    });
  }

  /** The hall stays on screen until the side table has answered. @param {string} code */
  function visit(code) {
    toHall();
    side = sideTable(room, code, element, {
      enter(show) {
        waiting = undefined;
        swap(show);
      },
      leave(ended) {
        left.add(code);
        toHall();
        // A table that shut this page out in mid-match is tried again, but not at once.
        if (!ended) setTimeout(tryAgain, TRY_AGAIN_MS, code);
      },
    });
  }

  /** @param {string} code */
  function tryAgain(code) {
    left.delete(code);
    if (!closed) show(room.state());
  }

  /** @param {import("../game.js").State} state */
  function show(state) {
    const { status, tables = [] } = state.table.tournament ?? {};
    const own = ownTable(state);
    if (side && !tables.some(({ code }) => code === side?.code)) toHall();
    const over = room.progress().some((each) => each.code === own && each.over);
    const due = own && status === "playing" && !over && !left.has(own);
    if (due && side?.code !== own) visit(own);
    else if (!side) toHall();
    waiting?.show(state);
    side?.refresh();
  }

  return {
    element,
    show,
    interrupt(text) {
      trouble = text;
      waiting?.interrupt(text);
    },
    close() {
      closed = true;
      side?.close();
    },
  };
}
