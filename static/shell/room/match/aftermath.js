/** What the result of a match offers: its review, a rematch, the standings, a key. */

import { h, write } from "../../dom.js";
import { offer } from "../../lib/overlays.js";
import { explain } from "../../lib/problems.js";
import { keyOffer } from "../../me/key.js";
import { go, PATH } from "../../net/api.js";
import { loadScript } from "../../net/files.js";
import { t } from "../../words.js";
import { nextUp } from "../next_up.js";
import { hostAway, hostName, isHost, seatWish } from "../people.js";
import { chooseOpponents, isSolo, levelsOf } from "../solo.js";
import { standings } from "../standings.js";

/** Its scripts are fetched only now, so that nobody waits for them on the way in. @param {import("../room.js").Room} room @param {string} match */
function reviewSection({ token }, match) {
  const section = h("div");
  /** @type {Promise<typeof import("../../../replay/review.js")>} */
  const loading = loadScript("replay/review.js");
  loading.then(
    ({ matchReview }) => section.append(matchReview(match, { token })),
    () => section.append(h("p", "complaint", t("page_failed"))),
  );
  return section;
}

/** @param {import("../room.js").Room} room @param {import("../../game.js").State} state */
function coachOffer(room, { you, version, match }) {
  const coached = you !== null && version > 0 && !!room.game()?.coach;
  return coached && { label: t("sheet.coach"), href: `${PATH}/replay/${match}#coach=${you}` };
}

/**
 * A deal of the day has no rematch and no standings. It has its own results.
 * @param {import("../room.js").Room} room
 * @param {Record<"buttons" | "extra", HTMLElement>} sheet
 * @param {string} day
 * @returns {(state: import("../../game.js").State) => void}
 */
function afterDaily(room, sheet, day) {
  let shown = false;
  return (state) => {
    const { match, result, table } = state;
    if (shown) return;
    shown = true;
    const results = h("div");
    loadScript("shell/me/daily.js").then(
      ({ dailyResults }) => results.append(dailyResults(day, table.game)),
      () => results.append(h("p", "complaint", t("page_failed"))),
    );
    const finished = result?.ending === "finished";
    const review = finished && reviewSection(room, `${match}`);
    sheet.extra.append(h("div", "stack", results, review));
    sheet.buttons.classList.add("afterwards");
    offer(sheet.buttons, [
      // On a phone they are under the scores, out of sight.
      finished && {
        label: t("daily.results"),
        primary: true,
        run: () => results.scrollIntoView({ block: "center" }),
      },
      coachOffer(room, state),
      { label: t("home.go"), run: () => go("/") },
      { label: t("sheet.replay"), href: `${PATH}/replay/${match}` },
    ]);
  };
}

/**
 * @param {import("../room.js").Room} room
 * @param {Record<"note" | "buttons" | "extra", HTMLElement>} sheet
 * @returns {(state: import("../../game.js").State) => void} For each state that has a result.
 */
export function aftermath(room, sheet) {
  const { send } = room;
  const { daily } = room.state().table;
  if (daily) return afterDaily(room, sheet, daily);
  /** @type {ReturnType<typeof standings> | undefined} */
  let table;

  function changeOpponents() {
    const { game, min_players, max_players } = room.state().table;
    const range = { least: Math.max(min_players - 1, 1), most: max_players - 1 };
    chooseOpponents(game, { ...range, levels: levelsOf(room.game()) }, room.playSolo);
  }

  return (state) => {
    const [host, blocker] = [isHost(state), state.table.blocker];
    if (!table) {
      sheet.buttons.classList.add("afterwards");
      table = standings(room, "tonight");
      const played = state.you !== null && state.result?.ending === "finished";
      const people = state.seats.filter(({ bot }) => !bot).length;
      const review = state.result?.ending === "finished" && reviewSection(room, `${state.match}`);
      const key = played && people > 1 && !room.token && keyOffer();
      sheet.extra.append(h("div", "stack", key, review, table.element));
    }
    table.show(state);
    const next = host && blocker ? explain(blocker, state) : nextUp(state);
    const decides = !host && t("sheet.host_decides", { name: hostName(state) });
    write(sheet.note, hostAway(state) || [next, decides].filter(Boolean).join(" "));
    offer(sheet.buttons, [
      host && !blocker && { label: t("sheet.rematch"), primary: true, run: room.start },
      coachOffer(room, state),
      isSolo(state) && { label: t("solo.change"), run: changeOpponents },
      host && { label: t("sheet.lobby"), run: () => send({ type: "rematch" }) },
      state.you === null && seatWish(state, send),
      { label: t("sheet.replay"), href: `${PATH}/replay/${state.match}` },
    ]);
  };
}
