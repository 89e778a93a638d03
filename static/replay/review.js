/** The story of a match: a graph of the scores, and its turning points in words. */

import { effects, tell } from "../shell/board/news/news.js";
import { addStyles, fill, h } from "../shell/dom.js";
import { loadGame } from "../shell/game.js";
import { icon } from "../shell/lib/icons.js";
import { explain } from "../shell/lib/problems.js";
import { api, PATH } from "../shell/net/api.js";
import { list, loadWords, t as shell, words } from "../shell/words.js";
import { scoreGraph } from "./graph.js";
import { earlierHolder, raceInWords, seatsAt, t } from "./states.js";

/**
 * As `GET /api/matches/{id}/review` gives them.
 * @typedef {object} TurningPoint
 * @property {number} version
 * @property {"swing" | "lead" | "highlight" | "race"} kind
 * @property {import("../shell/game.js").GameEvent[]} events
 * @property {number[]} changes
 * @property {number} swing
 * @property {number[]} bots
 * @property {string | null} name
 * @property {any} race
 *
 * @typedef {object} Review
 * @property {string} game
 * @property {import("./states.js").MatchRecord["players"]} players
 * @property {import("./states.js").SeatChange[]} seat_changes
 * @property {number[]} winners
 * @property {number[]} round_ends
 * @property {{version: number, totals: number[]}[]} scores
 * @property {TurningPoint[]} turning_points
 */

/** @param {Review} review @param {any} race */
const closestRace = (review, race) =>
  t("review.race", { race: raceInWords({ record: review }, race) });

/** @param {Review} review @param {TurningPoint} point */
function headline(review, { kind, version, swing, name, race }) {
  if (kind === "highlight") return words(review.game)(`highlight.${name}`);
  if (kind === "race") return closestRace(review, race);
  if (kind === "swing") return t("review.swing", { swing });
  return t("review.lead", { name: seatsAt(review, version)[review.winners[0]].name });
}

/** What happened, and what it did to the scores. @param {Review} review @param {import("../shell/game.js").Game} game @param {TurningPoint} point */
function account(review, game, { kind, version, events, changes, bots, race }) {
  const forPeople = bots.filter(
    (seat) => !earlierHolder(review.seat_changes, seat, version)?.isBot,
  );
  const table = { seats: seatsAt(review, version), you: null, bots: forPeople };
  const told = events.filter((event) => game.concerns?.(event, null) !== "nobody");
  const effect = effects({ ...table, changes });
  const sentences = told.flatMap((event) => tell(game, event, table, "record") || []);
  const close = race && kind !== "race" && closestRace(review, race);
  return [...sentences, effect && `(${effect})`, close].filter(Boolean).join(" ");
}

/** The graph for those who cannot see it: the scores at each turning point and round's end. @param {Review} review */
function scoresInWords({ players, scores, round_ends, turning_points }) {
  const versions = [...round_ends, ...turning_points.map((point) => point.version)];
  const told = scores.filter((each) => versions.includes(each.version) || each === scores.at(-1));
  const lines = told.map(({ version, totals }) => {
    const round = round_ends.indexOf(version) + 1;
    const each = players.map(({ name }, seat) => t("review.total", { name, total: totals[seat] }));
    const values = { round, version, scores: list(each) };
    return h("li", {}, t(round ? "review.after_round" : "review.after_move", values));
  });
  return h("ol", { class: "sr-only", "aria-label": t("review.graph") }, lines);
}

/**
 * An element that fills itself in. A turning point is a link to the replay at that move.
 * @param {string} id The match's.
 * @param {{token?: string, open?: (version: number) => void, race?: boolean, secret?: string}} how `open` is called
 *   instead of following the link, which otherwise takes a new tab, so that a seat stays attended.
 *   `race: false` is for a page that lists every race itself. `secret` ends each link, for
 *   someone who came by a shared one.
 */
export function matchReview(id, { token, open, race = true, secret = "" }) {
  const element = h("div", "review stack");

  /** @param {Review} review @param {import("../shell/game.js").Game} game */
  function turningPoints(review, game) {
    const items = review.turning_points.map((point, n) => {
      const detail = h("small", {}, account(review, game, point));
      const link = h(
        "a",
        {
          href: `${PATH}/replay/${id}#at=${point.version}${secret}`,
          target: open ? null : "_blank",
        },
        h("span", { class: "mark", "aria-hidden": true }, n + 1),
        h("span", "caption", headline(review, point), " ", detail),
        icon("play"),
      );
      link.onclick = (event) => {
        if (open) event.preventDefault();
        open?.(point.version);
      };
      return h("li", {}, link);
    });
    return h("ol", { class: "turning-points", "aria-label": t("review.points") }, items);
  }

  async function load() {
    fill(element, h("p", "soft", shell("code.wait")));
    const [answer] = await Promise.all([
      api(`matches/${id}/review`, { token }),
      loadWords("replay"),
      addStyles("replay/review.css"),
    ]);
    if (answer.problem) throw answer.problem;
    const review = /** @type {Review} */ (answer);
    review.turning_points = review.turning_points.filter((point) => race || point.kind !== "race");
    if (!review.turning_points.length) return fill(element, h("p", "soft", t("review.none")));
    const points = turningPoints(review, await loadGame(review.game));
    fill(element, scoreGraph(review), scoresInWords(review), points);
  }

  function attempt() {
    load().catch((problem) => {
      const again = h("button", { class: "button", onclick: attempt }, shell("retry"));
      fill(element, h("p", "complaint", explain(problem)), again);
    });
  }
  attempt();
  return element;
}
