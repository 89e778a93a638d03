/** How a tournament stands: its tables, its ranking, and what can be done about the next round. */

import { fill, h, keyed, set, write } from "../dom.js";
import { askFirst, offer } from "../lib/overlays.js";
import { wantsToPlay } from "../room/club.js";
import { everyone, isAsking, isHost } from "../room/people.js";
import { list, number, t } from "../words.js";
import { hasResults, membersHere, ownTable, rankingOf, sidesOf } from "./facts.js";
import { championText, podium, rankingList } from "./ranking.js";

/**
 * @typedef {import("../game.js").State} State
 * @typedef {import("../game.js").Tournament} Tournament
 * @typedef {import("../room/room.js").Room} Room
 * @typedef {import("./facts.js").Side} Side
 */

const MINUTE_MS = 60_000;

/** This viewer, unless they are still at the door. @param {State} state */
const entrant = (state) =>
  everyone(state).find((each) => each.member === state.me && !isAsking(each)) ?? false;

/** @param {Room} room @param {import("../room/people.js").Person} me */
function nextRoundWish({ send }, me) {
  const type = wantsToPlay(me) ? "sit_out" : "sit";
  return { label: t(`club.${type}`), primary: type === "sit", run: () => send({ type }) };
}

/** Between rounds, where this viewer will sit, and with whom. @param {State} state @param {Tournament} tournament */
function nextSeat(state, { next, ranking }) {
  const at = next.findIndex((members) => members.includes(state.me ?? -1));
  if (at < 0) return "";
  const known = new Map([...ranking, ...everyone(state)].map(({ member, name }) => [member, name]));
  const others = next[at].flatMap((member) =>
    member === state.me ? [] : (known.get(member) ?? []),
  );
  return t("club.next_seat", { n: at + 1, names: list(others.length ? others : [t("club.bot")]) });
}

/** @param {Side} side @param {boolean} paused */
function tableStatus({ progress }, paused) {
  if (progress?.over) return t("club.finished");
  if (paused) return t("club.paused");
  const minutes = Math.floor((Date.now() - (progress?.moved_at || Date.now())) / MINUTE_MS);
  return minutes > 0 ? t("club.still", { minutes }) : "";
}

/** The round's tables, with their live scores. @param {Room} room @param {(code: string) => void} [watch] */
function tablesPanel(room, watch) {
  const [cards, controls] = [h("div", "side-tables"), h("div", "buttons")];
  const head = h("div", "head", h("h2", {}, t("club.tables")), controls);

  /** @param {Side} side */
  const card = ({ title }) =>
    h(
      "section",
      { "aria-label": title },
      h("h3", {}, title, " ", h("small")),
      h("ul", "scores"),
      h("div", "buttons"),
    );

  /** @param {Side} side */
  const end = ({ code, title }) =>
    askFirst(t("club.end_table"), t("club.sure_table", { title }), () =>
      room.send({ type: "end_table", table: code }),
    );

  /** @param {State} state @param {Tournament} tournament */
  function show(state, tournament) {
    const [host, own, here] = [isHost(state), ownTable(state), membersHere(state)];
    const busy = !!own && !room.progress().some(({ code, over }) => code === own && over);
    // Of those who are playing, only the host is kept told of the other tables.
    const reports = busy && state.me !== state.table.host ? [] : room.progress();
    const type = tournament.paused ? "resume" : "pause";
    offer(controls, [host && { label: t(`club.${type}`), run: () => room.send({ type }) }]);
    const sides = sidesOf(tournament, reports);
    keyed(
      cards,
      sides,
      ({ code }) => code,
      card,
      (made, side) => {
        const [heading, scores, buttons] = made.children;
        const live = !side.progress?.over;
        set(made, { "data-own": side.code === own });
        write(heading.children[0], tableStatus(side, tournament.paused));
        const lines = side.players.map(({ member = -1, name, score }) =>
          h(
            "li",
            { "aria-current": here.includes(member) },
            h("bdi", {}, name),
            score !== undefined && h("b", {}, number(score)),
          ),
        );
        fill(scores, lines);
        offer(buttons, [
          live &&
            !busy &&
            !!watch && { label: t("club.watch"), icon: "eye", run: () => watch(side.code) },
          live && host && { label: t("club.end_table"), run: () => end(side) },
        ]);
      },
    );
  }
  return { element: h("section", "panel stack", head, cards), show };
}

function rankingPanel() {
  const element = h("section", "panel stack");
  let shown = "";

  /** @param {State} state @param {Tournament} tournament */
  function show(state, tournament) {
    const [lines, here] = [rankingOf(tournament), membersHere(state)];
    const [over, scored] = [tournament.status === "over", hasResults(tournament)];
    element.hidden = !over && !scored;
    const look = JSON.stringify([lines, here, over]);
    if (look === shown) return;
    shown = look;
    if (!scored) return fill(element, h("p", {}, t("club.no_results")));
    const own = lines.find(({ member }) => member === state.me);
    fill(
      element,
      h("h2", { class: over && "champion" }, over ? championText(lines, here) : t("club.ranking")),
      over && podium(lines),
      own && h("p", "note", t("club.my_rank", { rank: own.rank, of: lines.length })),
      rankingList(lines, here),
      h("p", "soft", t("club.about_score")),
    );
  }
  return { element, show };
}

/** @param {Room} room @param {(code: string) => void} [watch] Opens a side table. */
export function overview(room, watch) {
  const [tables, ranking] = [tablesPanel(room, watch), rankingPanel()];
  const [wish, last] = [h("div", "buttons aside"), h("div", "buttons aside")];
  const upNext = h("p", "note");
  const element = h("div", "overview stack", upNext, wish, tables.element, ranking.element, last);
  const end = () =>
    askFirst(t("club.end"), t("club.sure_end"), () => room.send({ type: "end_tournament" }));

  /** @param {State} state */
  function show(state) {
    const { tournament } = state.table;
    if (!tournament) return;
    const { status, round, rounds } = tournament;
    tables.element.hidden = status !== "playing";
    tables.show(state, tournament);
    ranking.show(state, tournament);
    const me = status !== "over" && round < rounds && entrant(state);
    const seat = nextSeat(state, tournament);
    write(upNext, seat || t("club.you_next"));
    upNext.hidden = !seat && (!me || !wantsToPlay(me) || !!ownTable(state));
    offer(wish, [me && nextRoundWish(room, me)]);
    offer(last, [status !== "over" && isHost(state) && { label: t("club.end"), run: end }]);
  }

  // A table that is stuck sends nothing, and yet its "no move for…" must count up.
  const ticking = setInterval(() => {
    if (element.isConnected) show(room.state());
    else clearInterval(ticking);
  }, MINUTE_MS / 4);
  return { element, show };
}
