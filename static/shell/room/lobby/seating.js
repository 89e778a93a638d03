/** The lobby's panel for who is here. */

import { h, write } from "../../dom.js";
import { offer } from "../../lib/overlays.js";
import { t } from "../../words.js";
import { addCompanion } from "../dialogs/names.js";
import { isHost, seatWish } from "../people.js";
import { peopleList } from "../people_list.js";

/** @param {import("../room.js").Room} room */
export function seating(room) {
  const { send } = room;
  const company = peopleList(room);
  const count = h("small");
  const [bots, more] = [h("div", "buttons"), h("div", "buttons")];
  const head = h("div", "head", h("h2", {}, t("lobby.players"), " ", count), bots);

  /** @param {import("../../game.js").State} state */
  function show(state) {
    const { seats, table, you } = state;
    const free = seats.length < table.max_players;
    const level = seats.findLast(({ bot }) => bot)?.bot ?? "normal";
    const run = () => send({ type: "add_bot", level });
    company.show(state);
    const waiting = table.spectators.filter((each) => each.connected && each.wants_seat).length;
    const queue = waiting ? ` · ${t("lobby.queued", { count: waiting })}` : "";
    write(count, `${seats.length} / ${table.max_players}${queue}`);
    offer(bots, [isHost(state) && free && { label: t("lobby.add_bot"), icon: "plus", run }]);
    offer(more, [
      (you === null || seats[you].sitting_out) && seatWish(state, send),
      free && addCompanion(state, room),
    ]);
  }
  return { element: h("section", "panel stack seating", head, company.element, more), show };
}
