/** The menu at a table: one's own settings, the people, and the host's controls. */

import { h } from "../dom.js";
import { askFirst, dialog, iconButton, offer } from "../lib/overlays.js";
import { preferences } from "../lib/preferences.js";
import { go } from "../net/api.js";
import { retireToken } from "../net/tokens.js";
import { doorSettings, paceSettings } from "../screens/options.js";
import { isHost, people, seatWish } from "../screens/people.js";
import { invitation, moveDevice } from "../screens/sharing.js";
import { t } from "../words.js";
import { showSeal } from "./scores.js";

/** @param {string} key @param {...Node} content */
const section = (key, ...content) => h("section", {}, h("h3", {}, t(key)), content);

/** @param {import("../screens/room.js").Room} room @param {() => void} [showMoves] Absent in the lobby. */
function openMenu(room, showMoves) {
  const { send } = room;
  const often = h("div", "buttons grid");
  const seldom = h("div", "buttons grid");
  const company = people(room);
  const settings = [paceSettings(send), doorSettings(send)];
  const hosting = section("menu.hosting", ...settings.map((each) => each.element));
  const menu = dialog(
    t("menu.title"),
    often,
    preferences(),
    showMoves && section("menu.people", company.element),
    hosting,
    h("section", {}, seldom),
  );
  for (const row of [often, seldom]) row.addEventListener("click", () => menu.close(), true);

  room.follow(often, (state) => {
    const host = isHost(state);
    const playing = state.status === "playing";
    const seat = playing && state.seats[state.you ?? -1];
    /** @param {string} type */
    const command = (type) => ({ label: t(`do.${type}`), run: () => send({ type }) });
    const invite = () => dialog(t("share.title"), invitation(room.code));
    const hold = () => send({ type: "hold", member: state.me });
    const end = () => askFirst(t("do.end"), t("sure.end"), command("end").run);
    function leave() {
      askFirst(t("do.leave"), t(seat ? "sure.leave_match" : "sure.leave"), async () => {
        if ((await send({ type: "leave" })).type === "refused") return;
        if (!seat) retireToken(room.code, room.token);
        go("/");
      });
    }
    offer(often, [
      host &&
        playing &&
        (state.paused === "host"
          ? { ...command("resume"), icon: "play" }
          : { ...command("pause"), icon: "pause" }),
      !!showMoves && { label: t("moves.title"), run: showMoves },
      !!showMoves && { label: t("share.title"), run: invite },
      !!seat && !seat.away && { label: t("do.hold_me"), run: hold },
      seatWish(state, send),
    ]);
    offer(seldom, [
      { label: t("move.title"), run: () => moveDevice(room) },
      !!state.seal && { label: t("seal.title"), run: () => showSeal(state) },
      host && playing && { label: t("do.end"), run: end },
      { label: t("do.leave"), run: leave },
    ]);
    company.show(state);
    hosting.hidden = !host || !showMoves;
    for (const each of settings) each.show(state);
  });
}

/** @param {import("../screens/room.js").Room} room @param {() => void} [showMoves] */
export const menuButton = (room, showMoves) =>
  iconButton("menu", t("menu.title"), () => openMenu(room, showMoves));
