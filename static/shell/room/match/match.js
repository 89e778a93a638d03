/** The table screen, with what only a live match has: chat, the menu, Ready and Rematch. */

import { forEveryoneHere, localSeats } from "../../board/edges.js";
import { strip } from "../../board/news/strip.js";
import { hasSheet } from "../../board/scores.js";
import { tableScreen, WIDE } from "../../board/screen.js";
import { h, write } from "../../dom.js";
import { iconButton, offer } from "../../lib/overlays.js";
import { remember } from "../../lib/storage.js";
import { list, t } from "../../words.js";
import { openMenu } from "../dialogs/menu.js";
import { advice } from "./advice.js";
import { aftermath } from "./aftermath.js";
import { catchUp } from "./catch_up.js";
import { goOn } from "./go_on.js";

/** @typedef {import("../../game.js").State} State */

/**
 * @param {import("../room.js").Room} room
 * @param {import("../../game.js").Game} game
 * @returns {import("../room.js").Scene}
 */
export function match(room, game) {
  const { send, chat } = room;
  const name = room.state().table.game;
  /** On a shared screen, the seat whose moves the board last offered. @type {number | undefined} */
  let mover;
  /** @param {import("../../game.js").Action} action */
  function act(action, seat = mover) {
    adviser.clear();
    return send({ type: "act", action, as: room.state().seats[seat ?? -1]?.member });
  }
  /** @param {number} timer */
  function stretch(timer) {
    if (room.state().timer?.stretchable) windows.reopen();
    send({ type: "wait", timer });
  }
  const windows = goOn(room, game);
  const screen = tableScreen(name, game, act, windows.control, stretch);
  const news = strip(game, screen.moves, screen.showMoves);
  const missed = catchUp(room, screen, () => {
    screen.redraw();
    news.show(forEveryoneHere(room.state()));
  });
  const adviser = advice(room, game, screen.element);
  const afterwards = room.side?.aftermath(screen.sheet) ?? aftermath(room, screen.sheet);
  const chatHome = h("section", "chat-home", h("h2", {}, t("chat.title")));
  const dock = () => chat.dock(WIDE.matches ? chatHome : null);
  const menu = iconButton("menu", t("menu.title"), () => openMenu(room, screen.showMoves));
  screen.tools.append(room.side?.button ?? adviser.button, chat.button(), menu);
  screen.side.append(chatHome);
  screen.notices.append(news.element, room.banners.element, missed.element);
  WIDE.addEventListener("change", dock);
  dock();

  /** @param {State} state */
  function betweenRounds(state) {
    const { seats } = state;
    const late = seats.filter((seat) => seat.connected && !seat.bot && !seat.away && !seat.ready);
    const names = list(late.map((seat) => seat.name));
    const waited = localSeats(state).some(({ seat }) => !seats[seat].ready);
    write(screen.sheet.note, waited || !names ? t("sheet.soon") : t("sheet.waiting", { names }));
    offer(screen.sheet.buttons, [
      waited && { label: t("sheet.ready"), primary: true, run: () => send({ type: "ready" }) },
    ]);
  }

  return {
    element: screen.element,
    interrupt: screen.interrupt,
    advise: adviser.receive,
    show(state) {
      if (state.result) {
        if (state.you !== null && state.rounds.length) remember(`played.${name}`, true);
        afterwards(state);
      } else if (hasSheet(state)) betweenRounds(state);
      windows.show(state);
      const shown = forEveryoneHere(state);
      if (!shown.shared) mover = undefined;
      else if (shown.legal.length) mover = state.timer?.mover ?? undefined;
      screen.show(shown);
      news.show(shown);
      missed.show(state);
      if (!room.side) adviser.show(state);
    },
    close() {
      WIDE.removeEventListener("change", dock);
      chat.dock(null);
      adviser.clear();
      missed.close();
      screen.close();
    },
  };
}
