/** The menu at a table: one's own settings, the people, and the host's controls. */

import { notifySetting } from "../../board/news/notify.js";
import { showSeal } from "../../board/scores.js";
import { h } from "../../dom.js";
import { askFirst, dialog, offer } from "../../lib/overlays.js";
import { preferences } from "../../lib/preferences.js";
import { showMe } from "../../me/me.js";
import { t } from "../../words.js";
import { goOnSetting } from "../match/go_on.js";
import { isHost, nameOf, people, seatWish } from "../people.js";
import { doorSettings, paceSettings } from "../settings.js";
import { invitation } from "./invitation.js";
import { addCompanion } from "./names.js";
import { showOnTv } from "./tv.js";

/** @param {string} key @param {...Node} content */
const section = (key, ...content) => h("section", {}, h("h3", {}, t(key)), content);

/** @param {import("../room.js").Room} room @param {() => void} [showMoves] Absent in the lobby. */
export function openMenu(room, showMoves) {
  const { send } = room;
  const often = h("div", "buttons grid");
  const seldom = h("div", "buttons grid");
  const company = people(room);
  const settings = [paceSettings(send), doorSettings(send)];
  const hosting = section("menu.hosting", ...settings.map((each) => each.element));
  const menu = dialog(
    t("menu.title"),
    often,
    preferences(goOnSetting(room.state()), notifySetting()),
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
    const invite = () => dialog(t("invite.friends"), invitation(room.code));
    const rename = (/** @type {string} */ name) => send({ type: "rename", name });
    const me = () => showMe({ name: nameOf(state, state.me), rename });
    const hold = () => send({ type: "hold", member: state.me });
    const end = () => askFirst(t("do.end"), t("sure.end"), command("end").run);
    const shut = state.table.locked || state.table.knock;
    const leaving = seat ? "sure.leave_match" : shut ? "sure.leave_locked" : "sure.leave";
    const leave = () => askFirst(t("do.leave"), t(leaving), room.leave);
    const close = () => askFirst(t("do.close"), t("sure.close"), command("close").run);
    offer(often, [
      host &&
        playing &&
        (state.paused === "host"
          ? { ...command("resume"), icon: "play" }
          : { ...command("pause"), icon: "pause" }),
      !!showMoves && { label: t("moves.title"), run: showMoves },
      !!showMoves && { label: t("invite.friends"), run: invite },
      !!seat && !seat.away && { label: t("do.hold_me"), run: hold },
      seatWish(state, send),
      state.status === "lobby" && state.you !== null && command("stand"),
    ]);
    offer(seldom, [
      { label: t("me.title"), run: me },
      { label: t("tv.title"), run: () => showOnTv(room) },
      addCompanion(state, room),
      !!state.seal && { label: t("seal.title"), run: () => showSeal(state) },
      host && playing && { label: t("do.end"), run: end },
      { label: t("do.leave"), run: leave },
      state.me === state.table.owner && { label: t("do.close"), run: close },
    ]);
    company.show(state);
    hosting.hidden = !host || !showMoves;
    for (const each of settings) each.show(state);
  });
}
