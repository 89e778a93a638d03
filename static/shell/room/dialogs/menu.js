/** The menu at a table. It has at most eight controls, and the rare things are one level down. */

import { notifySetting } from "../../board/news/notify.js";
import { showSeal } from "../../board/scores.js";
import { h } from "../../dom.js";
import { askFirst, dialog, iconButton, offer } from "../../lib/overlays.js";
import { preferences } from "../../lib/preferences.js";
import { showMe } from "../../me/me.js";
import { go } from "../../net/api.js";
import { t } from "../../words.js";
import { goOnSetting } from "../match/go_on.js";
import { isHost, nameOf, seatWish } from "../people.js";
import { peopleList } from "../people_list.js";
import { isSolo } from "../solo.js";
import { addCompanion } from "./names.js";
import { showTable } from "./table.js";

/**
 * @typedef {import("../room.js").Room} Room
 * @typedef {import("../../game.js").State} State
 * @typedef {import("../../lib/overlays.js").Offer} Offer
 */

/** A column of buttons, any of which closes the dialog that it is in. */
function choices() {
  const row = h("div", "buttons column menu");
  row.addEventListener("click", (e) => e.target !== row && row.closest("dialog")?.close(), true);
  return row;
}

/** @param {Room} room @param {State} state @returns {Offer | false} */
function takeABreak({ send }, { status, seats, you, me, table }) {
  const run = () => send({ type: "hold", member: me });
  const plays = status === "playing" && you !== null && !seats[you].away && !table.daily;
  return plays && { label: t("do.hold_me"), icon: "bot", run };
}

/** @param {Room} room @param {() => void} showMoves */
function showMatch(room, showMoves) {
  const row = choices();
  const element = dialog(t("menu.match"), row);
  room.follow(row, (state) => {
    const end = () =>
      askFirst(t("do.end"), t(state.table.daily ? "daily.sure_end" : "sure.end"), () =>
        room.send({ type: "end" }),
      );
    offer(row, [
      { label: t("moves.title"), icon: "menu", run: showMoves },
      takeABreak(room, state),
      !!state.seal && { label: t("seal.title"), icon: "lock", run: () => showSeal(state) },
      isHost(state) && state.status === "playing" && { label: t("do.end"), icon: "flag", run: end },
    ]);
  });
  return element;
}

/** @param {Room} room */
function showPlayers(room) {
  const [company, row] = [peopleList(room), choices()];
  const element = dialog(t("lobby.players"), company.element, row);
  room.follow(row, (state) => {
    const stand = { label: t("do.stand"), run: () => room.send({ type: "stand" }) };
    company.show(state);
    offer(row, [
      seatWish(state, room.send),
      state.status === "lobby" && state.you !== null && stand,
      addCompanion(state, room),
    ]);
  });
  return element;
}

/** @param {Room} room */
const showSettings = (room) =>
  dialog(t("menu.settings"), preferences(goOnSetting(room.state()), notifySetting()));

/** @param {Room} room @param {() => void} [showMoves] Absent in the lobby. */
export function openMenu(room, showMoves) {
  const { send } = room;
  const main = room.side?.main ?? room;
  const row = choices();
  dialog(t("menu.title"), row);

  /** @param {string} key @param {Offer["icon"]} icon @param {string} help @param {() => HTMLDialogElement} open @returns {Offer} */
  const submenu = (key, icon, help, open) => ({
    label: t(key),
    icon,
    help: t(`menu.about.${help}`),
    run() {
      const element = open();
      const back = iconButton("back", t("menu.back"), () => {
        element.close();
        openMenu(room, showMoves);
      });
      element.firstElementChild?.prepend(back);
    },
  });

  room.follow(row, (state) => {
    const host = isHost(state);
    const playing = state.status === "playing";
    const { daily } = state.table;
    const type = state.paused === "host" ? "resume" : "pause";
    /** @type {Offer} */
    const pause = {
      label: t(`do.${type}`),
      icon: type === "pause" ? "pause" : "play",
      run: () => send({ type }),
    };
    const rename = (/** @type {string} */ name) => send({ type: "rename", name });
    const me = () => showMe({ name: nameOf(state, state.me), rename });
    const shut = state.table.locked || state.table.knock;
    const seated = playing && state.you !== null;
    const leaving = seated ? "sure.leave_match" : shut ? "sure.leave_locked" : "sure.leave";
    const leave = () => askFirst(t("do.leave"), t(leaving), room.leave);
    const inMatch = host && playing ? "match_host" : "match";
    offer(row, [
      (host && playing && pause) ||
        takeABreak(room, state) ||
        (!seated && !daily && seatWish(main.state(), send)),
      !!showMoves && submenu("menu.match", "flag", inMatch, () => showMatch(room, showMoves)),
      !daily && submenu("lobby.players", "people", "players", () => showPlayers(main)),
      !daily &&
        submenu("menu.table", "table", host ? "table_host" : "table", () => showTable(main)),
      submenu("menu.settings", "sliders", "settings", () => showSettings(room)),
      { label: t("me.title"), icon: "person", help: t("menu.about.me"), run: me },
      // Bots wait for as long as it takes, so there is no seat to give up.
      isSolo(state) && showMoves
        ? { label: t("home.go"), icon: "exit", run: () => go("/") }
        : { label: t("do.leave"), icon: "exit", run: leave },
    ]);
  });
}
