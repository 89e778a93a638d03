/** The coach's page: it waits for a seat's analysis, goes through the mistakes, then sums up. */

import { fill, focusHeading, h, write } from "../../shell/dom.js";
import { explain } from "../../shell/lib/problems.js";
import { api } from "../../shell/net/api.js";
import { t as shell } from "../../shell/words.js";
import { t } from "../states.js";
import { retry } from "./retry.js";
import { summary } from "./summary.js";

/**
 * As `GET /api/matches/{id}/analysis` gives them.
 * @typedef {import("../../shell/game.js").Action} Action
 * @typedef {object} Decision
 * @property {number} version
 * @property {Action | null} played
 * @property {Action | null} best
 * @property {import("../../shell/game.js").Remark} reason
 * @property {Action[]} legal
 * @property {boolean} can_pass
 * @property {Action[]} as_good
 * @property {{played: number, best: number} | null} chances
 * @property {number[]} lead_up
 *
 * @typedef {object} Analysis
 * @property {Decision[]} decisions
 * @property {number} judged
 * @property {{right: number, asked: number} | null} recall
 * @property {import("../../shell/game.js").Remark[]} notes
 *
 * The match and the seat that are being coached.
 * @typedef {object} Subject
 * @property {import("../states.js").Outline} outline
 * @property {import("../../shell/game.js").Game} game
 * @property {import("../../shell/game.js").Coach} coach
 * @property {ReturnType<typeof import("../states.js").viewLoader>} viewAt
 * @property {number} seat
 * @property {string} [token] A shared link's.
 */

const SHOWN = 3;
const ASK_EVERY_MS = 600;
/** After these refusals the page asks again by itself, a few times. */
const TEMPORARY = ["too_fast", "offline", "restarting", "unavailable"];
const MOST_RETRIES = 5;

/** It keeps its step in the tab's history, so a reload or a new language resumes there. @param {Subject} subject */
export function coachPage(subject) {
  const { outline, seat, token } = subject;
  const element = h("div", "coach");
  /** @type {ReturnType<typeof retry> | undefined} */
  let current;
  let closed = false;

  /** @param {...import("../../shell/dom.js").Child} content */
  function showCard(...content) {
    fill(element, h("main", "panel stack coach-card", h("h1", {}, t("coach.title")), ...content));
    focusHeading(element);
  }

  /** A step is one of the mistakes, or after them the summary. @param {Analysis} analysis @param {number} step */
  function go(analysis, step) {
    const decisions = analysis.decisions.slice(0, SHOWN);
    const open = (/** @type {number} */ next) => go(analysis, next);
    history.replaceState({ ...history.state, step }, "");
    current?.close();
    current = decisions[step] && retry(subject, decisions, step, open);
    if (current) fill(element, current.element);
    else showCard(...summary(subject, { ...analysis, decisions }, open));
  }

  async function load() {
    const bar = h("progress", { max: 1, value: 0, "aria-label": t("coach.working") });
    const note = h("p", { class: "soft", role: "status" }, t("coach.working"));
    showCard(bar, note);
    for (let retries = 0; !closed; ) {
      const answer = await api(`matches/${outline.record.id}/analysis?seat=${seat}`, { token });
      const { problem } = answer;
      if (closed) return;
      if (answer.decisions) return go(/** @type {Analysis} */ (answer), history.state?.step ?? 0);
      retries = problem ? retries + 1 : 0;
      if (problem && (!TEMPORARY.includes(problem.code) || retries > MOST_RETRIES)) {
        const again = h("button", { class: "button primary", onclick: load }, shell("retry"));
        return showCard(h("p", "complaint", explain(problem)), again);
      }
      if (!problem) bar.value = answer.progress;
      write(note, problem ? explain(problem) : t("coach.working"));
      const ms = problem ? 1000 * Number(problem.values?.retry_after ?? 2) : ASK_EVERY_MS;
      await new Promise((done) => setTimeout(done, ms));
    }
  }
  load();

  return {
    element,
    focus: () => focusHeading(element),
    close() {
      closed = true;
      current?.close();
    },
  };
}
