/** The dialog "This table": its invitation, TV and standings, and the host's settings. */

import { h } from "../../dom.js";
import { askFirst, dialog, offer } from "../../lib/overlays.js";
import { t } from "../../words.js";
import { clubOffers } from "../club.js";
import { isHost } from "../people.js";
import { doorSettings, paceSettings } from "../settings.js";
import { standings } from "../standings.js";
import { invitation } from "./invitation.js";
import { showOnTv } from "./tv.js";

/** @param {import("../room.js").Room} room */
export function showStandings(room) {
  const { element, show } = standings(room, room.state().table.season ? "season" : "ever");
  element.querySelector("h2")?.remove();
  dialog(t("standings.title"), element);
  room.follow(element, show);
}

/** @param {import("../room.js").Room} room */
export function showTable(room) {
  const { send } = room;
  const [often, last] = [h("div", "buttons grid"), h("div", "buttons")];
  const [pace, door] = [paceSettings(send), doorSettings(send)];
  const hosting = h("section", "stack", pace.element, door.element);
  const element = dialog(t("menu.table"), often, hosting, last);
  const invite = () => dialog(t("invite.friends"), invitation(room.code));
  const close = () => askFirst(t("do.close"), t("sure.close"), () => send({ type: "close" }));
  often.addEventListener("click", ({ target }) => target !== often && element.close(), true);

  room.follow(often, (state) => {
    const { table, me, status } = state;
    offer(often, [
      { label: t("invite.friends"), run: invite },
      { label: t("tv.title"), run: () => showOnTv(room) },
      table.matches > 0 && { label: t("standings.title"), run: () => showStandings(room) },
      ...clubOffers(room, state),
    ]);
    hosting.hidden = !isHost(state);
    // In the lobby, the pace is with the game's options.
    pace.element.hidden = status === "lobby";
    pace.show(state);
    door.show(state);
    offer(last, [me === table.owner && { label: t("do.close"), run: close }]);
  });
  return element;
}
