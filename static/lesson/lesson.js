/** A game's lesson: the real table screen, shown the states of a match that was written in advance. */

import { tableScreen } from "../shell/board/screen.js";
import { spotlight } from "../shell/board/spotlight.js";
import { addStyles, h, set, write } from "../shell/dom.js";
import { loadGame } from "../shell/game.js";
import { announce, iconButton, offer, toast } from "../shell/lib/overlays.js";
import { remember } from "../shell/lib/storage.js";
import { api } from "../shell/net/api.js";
import { loadWords, words } from "../shell/words.js";

/**
 * @typedef {import("../shell/game.js").BoardState} State
 * @typedef {import("../shell/game.js").Game} Game
 *
 * What `GET /api/lessons/{game}` answers.
 * @typedef {Pick<State, "view" | "events" | "legal" | "scores" | "rounds"> & {
 *   timer: Omit<import("../shell/game.js").Timer, "left_ms"> | null,
 *   winners: number[],
 *   step: string | null,
 *   action: import("../shell/game.js").Action | null,
 * }} LessonState
 * @typedef {object} Lesson
 * @property {State["table"]["options"]} options
 * @property {string[]} colours
 * @property {string} seal
 * @property {string} seed
 * @property {LessonState[]} states
 *
 * @typedef {{label: string, run: () => void}} Exit Where the learner goes afterwards.
 */

const t = words("lesson");

/** How long a state that asks nothing is shown, unless its own timer is longer. */
const WATCH_MS = 2000;
/** The action of a step that asks the learner to end a window. */
const GO_ON = { kind: "expire" };
const READING_MS_A_LETTER = 55;

/** @param {string} name @param {Lesson} lesson @param {number} version @returns {State} */
function stateAt(name, { options, colours, seal, seed, states }, version) {
  const { timer, winners, step, action, ...seen } = states[version];
  const length = step ? null : (timer?.total_ms ?? null);
  /** @type {State["seats"]} */
  const seats = colours.map((colour, seat) => ({
    member: seat,
    name: t(seat ? "opponent" : "learner"),
    colour,
    bot: seat ? "easy" : null,
    connected: true,
    away: null,
    wins: 0,
  }));
  return {
    ...seen,
    status: timer ? "playing" : "over",
    you: 0,
    seats,
    table: { game: name, options },
    match: `lesson-${name}`,
    version,
    timer: timer && { ...timer, total_ms: length, left_ms: length },
    paused: null,
    stand_in: null,
    seal,
    result: timer ? null : { ending: "finished", winners, seed },
    received: performance.now(),
  };
}

/** @param {string} name @param {Game} game @param {Lesson} lesson @param {Exit} exit */
function player(name, game, lesson, exit) {
  const own = words(name);
  const steps = lesson.states.flatMap(({ step }) => step ?? []);
  // The lesson's words take the place of a first game's hints.
  /** @type {Game} */
  const hintless = { ...game, board: (stage) => game.board({ ...stage, hint() {} }) };
  /** @type {import("../shell/game.js").Stage["goOn"]} */
  const goOn = {
    state: () => (lesson.states[version].action?.kind === GO_ON.kind ? "open" : null),
    say: () => act(GO_ON),
  };
  const screen = tableScreen(name, hintless, act, goOn);
  const light = spotlight(screen.element);
  const [count, text] = [h("b"), h("p")];
  const panel = h("section", { class: "lesson-step", "aria-label": t("title") }, count, text);
  let version = 0;
  let alarm = 0;
  let readBy = 0;

  /** @type {import("../shell/game.js").Stage["act"]} */
  async function act(action) {
    const asked = lesson.states[version].action;
    if (JSON.stringify(action) !== JSON.stringify(asked)) {
      toast(t(asked ? "not_this" : "watch"));
      return { type: "refused", code: "not_asked" };
    }
    // As from a server, the state follows the answer.
    const next = version + 1;
    clearTimeout(alarm);
    alarm = setTimeout(show, 0, next);
    return { type: "ack", version: next };
  }

  /** @param {string} words */
  function say(words) {
    write(text, words);
    announce(words);
    readBy = performance.now() + words.length * READING_MS_A_LETTER;
  }

  /** @param {number} next */
  function show(next) {
    const answered = lesson.states[next - 1]?.step;
    const { step, action, timer } = lesson.states[next];
    const state = stateAt(name, lesson, next);
    version = next;
    screen.show(state);
    light.show((action && game.controls?.(action, state)) || []);
    set(panel, { "data-step": step });
    if (step) {
      const values = { step: steps.indexOf(step) + 1, steps: steps.length };
      write(count, t("count", values));
      set(panel, { style: { "--done": (values.step - 1) / values.steps } });
      say(own(`lesson.${step}.ask`));
    } else if (timer) {
      if (answered) say(own(`lesson.${answered}.done`));
      const following = lesson.states[next + 1];
      const reading = following.step || !following.timer ? readBy - performance.now() : 0;
      alarm = setTimeout(show, Math.max(WATCH_MS, timer.total_ms ?? 0, reading), next + 1);
    } else {
      remember(`learnt.${name}`, true);
      set(panel, { style: { "--done": 1 } });
      say(own("lesson.end"));
    }
  }

  offer(screen.sheet.buttons, [{ ...exit, primary: true }]);
  screen.tools.append(iconButton("close", t("leave"), exit.run));
  screen.notices.append(panel);
  // Once it is on the page, since the deal is animated.
  alarm = setTimeout(show, 0, 0);
  return {
    element: h("div", "lesson", screen.element),
    close() {
      clearTimeout(alarm);
      light.show([]);
      screen.close();
    },
  };
}

/**
 * Fetches a lesson. Nothing more is asked of the server, so a table's socket can stay as it is.
 * @param {string} name
 * @returns {Promise<{problem?: import("../shell/game.js").Problem,
 *   start: (exit: Exit) => ReturnType<typeof player>}>}
 */
export async function loadLesson(name) {
  const [game, lesson] = await Promise.all([
    loadGame(name),
    api(`lessons/${name}`),
    loadWords("lesson"),
    addStyles("shell/styles/board.css"),
    addStyles("lesson/lesson.css"),
  ]);
  const start = (/** @type {Exit} */ exit) =>
    player(name, game, /** @type {Lesson} */ (lesson), exit);
  return { problem: lesson.problem, start };
}
