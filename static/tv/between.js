/** A TV between matches: who is at the table or how they did, the standings, and the way in. */

import { headline } from "../shell/board/scores.js";
import { ranking, standingOf } from "../shell/board/standing.js";
import { fill, h, write } from "../shell/dom.js";
import { icon } from "../shell/lib/icons.js";
import { logo } from "../shell/lib/layout.js";
import { tableQr } from "../shell/lib/links.js";
import { api, spellCode } from "../shell/net/api.js";
import { number, t as shell, words } from "../shell/words.js";
import { fit, nextMeeting, t } from "./parts.js";
import { playerLine } from "./players.js";

/** @typedef {import("../shell/game.js").State} State */

const STANDINGS_SHOWN = 10;
/** Of those who wait for a seat, the latest are named: they have just scanned the code, and look up. */
const WAITING_SHOWN = 12;

/** @param {import("../shell/lib/standings_table.js").Standing[]} standings */
function standingsTable(standings) {
  const head = ["sheet.player", "standings.wins", "standings.points"];
  const columns = head.map((key) => h("th", { scope: "col" }, shell(key)));
  const rows = standings.map(({ name, wins, points }) => {
    const figures = [wins, points].map((figure) => h("td", {}, number(figure)));
    return h("tr", {}, h("th", { scope: "row" }, h("bdi", {}, name)), figures);
  });
  return h("table", {}, h("thead", {}, h("tr", {}, columns)), h("tbody", {}, rows));
}

/** @param {import("./main.js").Paired} paired @param {import("../shell/game.js").Game} game */
export function between({ code, token }, game) {
  const title = h("h1", { dir: "auto" });
  const meeting = h("p", "tv-meeting");
  const bar = h("section", "tv-bar", logo(), title, meeting);
  const players = h("section");
  const standings = h("section", { class: "tv-standings", hidden: true });
  const wayIn = h("section", "tv-way-in");
  const picture = tableQr(code);
  const element = h("main", "tv tv-between", bar, players, standings, wayIn);
  const fitAll = () => [bar, players, standings, wayIn].forEach(fit);
  let asked = "";

  /** @param {State} state */
  function showPlayers(state) {
    const { seats, scores, result, table } = state;
    const scored = !!result && state.rounds.length > 0;
    const lines = scored
      ? ranking({ ...standingOf(game, state), totals: scores }).map((at) =>
          playerLine(seats[at], scores[at], result.winners.includes(at)),
        )
      : seats.map((seat) => playerLine(seat));
    const waiting = table.spectators.filter((each) => each.connected && each.wants_seat);
    const shown = waiting.slice(-WAITING_SHOWN).map(({ name }) => name);
    const names = [...shown, waiting.length > shown.length && `+${waiting.length - shown.length}`];
    const heading = h("h2", {}, result ? headline(state) : shell("lobby.players"));
    const queue = names.map((name) => name && h("li", {}, h("bdi", {}, name)));
    fill(
      players,
      heading,
      h("ul", "tv-players", lines),
      waiting.length > 0 && h("ul", "tv-players tv-waiting", queue),
    );
  }

  /** @param {State["table"]} table */
  function showWayIn({ locked, password, knock }) {
    if (locked) return fill(wayIn, icon("lock"), h("h2", {}, t("locked")));
    fill(
      wayIn,
      h("h2", {}, shell("invite.scan")),
      picture,
      h("p", {}, h("b", { translate: "no" }, spellCode(code))),
      password && h("p", "soft", shell("password.on")),
      knock && h("p", "soft", shell("invite.knock")),
    );
  }

  /** @param {State} state */
  async function showStandings({ table, seats }) {
    const names = [...seats, ...table.spectators].map(({ name }) => name);
    const wanted = JSON.stringify([table.matches, names.sort()]);
    if (!table.matches || wanted === asked) return;
    asked = wanted;
    const answer = await api(`tables/${code}/standings`, { token });
    if (wanted !== asked) return;
    if (answer.problem) asked = "";
    else {
      const best = standingsTable(answer.standings.slice(0, STANDINGS_SHOWN));
      fill(standings, h("h2", {}, shell("standings.title")), best);
      standings.hidden = !answer.standings.length;
      fitAll();
    }
  }

  /** @param {State} state */
  function show(state) {
    const { table } = state;
    write(title, [words(table.game)("name"), table.title].filter(Boolean).join(" · "));
    fill(meeting, nextMeeting(table));
    showPlayers(state);
    showWayIn(table);
    showStandings(state);
    fitAll();
  }
  return { element, show };
}
