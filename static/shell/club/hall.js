/** Where everyone is when they are not at a side table: between rounds, early, late, or watching. */

import { showRules } from "../board/rules.js";
import { h, write } from "../dom.js";
import { offer } from "../lib/overlays.js";
import { setTitle } from "../lib/title.js";
import { leavePodium } from "../room/club.js";
import { lobbyBar } from "../room/lobby/bar.js";
import { hostAway, hostName, isHost } from "../room/people.js";
import { t } from "../words.js";
import { isAhead, meetingTime } from "./dates.js";
import { stage } from "./facts.js";
import { showMeeting } from "./meeting.js";
import { overview } from "./overview.js";

/**
 * @typedef {import("../game.js").State} State
 * @typedef {import("../game.js").Tournament} Tournament
 */

/**
 * @param {import("../room/room.js").Room} room @param {import("../game.js").Game} game
 * @param {(code: string) => void} watch Opens a side table.
 */
export function hall(room, game, watch) {
  const body = overview(room, watch);
  const [heading, why] = [h("h1"), h("p", { role: "status" })];
  const buttons = h("div", "buttons");
  const { table } = room.state();
  const rules = () => showRules(table.game, game, table.options, table.tournament?.seats);
  const element = h(
    "div",
    "lobby hall",
    lobbyBar(room, heading, rules),
    h("main", { tabindex: 0 }, room.banners.element, body.element),
    h("footer", {}, why, buttons),
  );
  let interruption = "";
  let dealing = false;

  async function nextRound() {
    // The second half of a double tap would only be refused.
    if (dealing) return;
    dealing = true;
    await room.change({ type: "next_round" });
    dealing = false;
  }

  /** What everyone is waiting for. @param {State} state @param {Tournament} tournament */
  function awaited(state, { status, tables, paused }) {
    const { meeting } = state.table;
    if (status === "over") {
      return isAhead(meeting) ? `${t("meeting.next")} ${meetingTime(meeting).textContent}` : "";
    }
    if (status === "between") {
      return isHost(state)
        ? ""
        : hostAway(state) || t("club.host_deals", { name: hostName(state) });
    }
    const over = room.progress().flatMap(({ code, over }) => (over ? [code] : []));
    const count = tables.filter(({ code }) => !over.includes(code)).length;
    return paused ? t("club.all_paused") : count ? t("club.playing", { count }) : "";
  }

  /** @param {State} state */
  function show(state) {
    const { tournament } = state.table;
    if (!tournament) return;
    const [host, over] = [isHost(state), tournament.status === "over"];
    const toLobby = () => (host ? room.send({ type: "rematch" }) : leavePodium(room));
    write(heading, stage(tournament));
    setTitle(stage(tournament));
    write(why, interruption || awaited(state, tournament));
    body.show(state);
    const planned = isAhead(state.table.meeting);
    const meeting = { label: t("meeting.title"), run: () => showMeeting(room) };
    offer(buttons, [
      over && (host || planned) && meeting,
      host &&
        tournament.status === "between" && {
          label: t("club.next_round"),
          icon: "play",
          primary: true,
          run: nextRound,
        },
      over && { label: t("club.to_lobby"), primary: true, run: toLobby },
    ]);
  }

  return {
    element,
    show,
    /** @param {string} text */
    interrupt(text) {
      interruption = text;
      show(room.state());
    },
  };
}
