/**
 * A member's screen at a table. It shows the lobby, the match or the tournament, according to the
 * table's state.
 */

import { followTable } from "../board/scenes.js";
import { addStyles, focusHeading, h, write } from "../dom.js";
import { tableChanged } from "../input/presses.js";
import { closeDialogs } from "../lib/overlays.js";
import { keepAwake } from "../lib/wake_lock.js";
import { go } from "../net/api.js";
import { loadScript } from "../net/files.js";
import { dropTicket, personId, tokenFor } from "../net/person.js";
import { language, t } from "../words.js";
import { banners } from "./banners.js";
import { chat } from "./chat.js";
import { showsTournament, tournament } from "./club.js";
import { atDoor, door } from "./door.js";
import { followers } from "./followers.js";
import { happenings } from "./happenings.js";
import { sleepers } from "./next_up.js";
import { replies } from "./replies.js";
import { dealSolo, keepOpponents, takeWish } from "./solo.js";

/**
 * @typedef {import("../game.js").State} State
 *
 * What the lobby and the match are given.
 * @typedef {object} Room
 * @property {string} code
 * @property {string} [token] Only in a browser that blocks cookies.
 * @property {import("../net/connection.js").Send} send It also shows the player any refusal.
 * @property {(command: import("../net/connection.js").Command) => Promise<boolean>} change Sends
 *   a command, and resolves to true once `state()` includes it, or to false if it is refused.
 * @property {(wish: import("./solo.js").Wish) => void} playSolo
 * @property {() => void} start Deals in those who are here.
 * @property {() => void} leave
 * @property {() => State} state
 * @property {() => import("../game.js").Game} game
 * @property {(part: Node, show: (state: State) => void) => void} follow Keeps a dialog's part up
 *   to date, for as long as it is on the page.
 * @property {ReturnType<typeof chat>} chat
 * @property {ReturnType<typeof banners>} banners
 * @property {() => void} redraw
 * @property {() => import("../game.js").TableProgress[]} progress Of a tournament's side tables.
 * @property {Side} [side] Present at a tournament's side table.
 *
 * @typedef {object} Side
 * @property {Room} main The table that the tournament belongs to.
 * @property {HTMLElement} button For the bar. It leads to the tournament.
 * @property {(sheet: Record<"note" | "buttons", HTMLElement>) => (state: State) => void} aftermath
 *
 * @typedef {object} Scene
 * @property {HTMLElement} element
 * @property {(state: State) => void} show
 * @property {(text: string) => void} interrupt
 * @property {(frame: any) => void} [advise] Gets an `advice` frame.
 * @property {() => void} [close]
 */

/** A disconnection shorter than this is not mentioned. */
const QUIET_MS = 700;
const ATTENTION_MS = 30_000;

export const loadRoomStyles = () =>
  Promise.all([addStyles("shell/styles/board.css"), addStyles("shell/styles/room.css")]);

/** @returns {Promise<typeof import("./lobby_and_match.js")>} */
export const loadLobbyAndMatch = () => loadScript("shell/room/lobby_and_match.js");

/** A scene is also rebuilt in a new language. @param {State} state */
function sceneKey(state) {
  const { status, table, match, you } = state;
  if (showsTournament(state)) return `${language()} tournament ${table.game}`;
  return `${language()} ${status === "lobby" ? [table.game, atDoor(state)] : [match, you]}`;
}

/** Shown until the table answers, and while a solo match is being set up. @returns {Scene} */
function waiting() {
  const heading = h("h1");
  /** @param {string} text */
  const interrupt = (text) => write(heading, text || t("connecting"));
  interrupt("");
  return { element: h("main", "waiting", heading), show() {}, interrupt };
}

/**
 * @param {string} code
 * @param {boolean} reclaim Take the seat back from whoever claimed it.
 * @param {(why: import("../game.js").Problem, wasIn: boolean) => void} shut
 * @returns {import("../lib/layout.js").Screen}
 */
export function room(code, reclaim, shut) {
  const [token, person] = [tokenFor(code), personId()];
  const element = h("div", "room", waiting().element);
  const leaving = new AbortController();
  const dialogs = followers();
  /** @type {import("../game.js").TableProgress[]} */
  let progress = [];
  /** @type {State} */
  let state;
  /** @type {import("../game.js").Game} */
  let game;
  /** @type {typeof import("./lobby_and_match.js")} */
  let scenes;
  /** @type {Scene | undefined} */
  let scene;
  let trouble = "";
  let troubleTimer = 0;
  let starting = false;
  let wasIn = false;
  let shownAttention = Date.now();

  /** What the home page asked for, until the first state lets it be dealt. */
  let wish = takeWish(code);
  let dealing = !!wish;
  /** @type {(() => void)[]} */
  const awaitingState = [];
  const [tell, asleep] = [happenings(), sleepers()];

  const key = (/** @type {State} */ next) => (dealing ? "dealing" : sceneKey(next));
  async function prepare() {
    scenes = await loadLobbyAndMatch();
  }
  const page = { holder: element, prepare, key, build, around: present };
  const hello = () => ({ person, reclaim: reclaim && !wasIn });
  const table = followTable(code, token ?? hello, page, {
    shut: (why) => shut(why, wasIn),
    back() {
      wasIn = true;
      dropTicket();
      clearTimeout(troubleTimer);
      troubleTimer = 0;
      if (trouble) setTrouble("");
    },
    lost() {
      troubleTimer ||= setTimeout(() => setTrouble("reconnecting"), QUIET_MS);
    },
    blocked() {
      const why = h("p", { role: "alert" }, t("blocked.why"));
      const panel = h("div", "panel stack", h("h1", {}, t("blocked.title")), why);
      element.replaceChildren(h("main", "waiting", panel));
    },
    frame(frame) {
      if (frame.type === "chat") context.chat.add(frame.lines, frame.backlog);
      else if (frame.type === "advice") scene?.advise?.(frame);
      else if (frame.type === "progress") showProgress(frame.tables);
      else if (frame.code === "storage_paused") setTrouble("storage_paused");
      else if (frame.code === "admin") context.banners.notice(frame.text);
      else if (frame.code === "won_race") wonRace(frame);
    },
  });

  const { send, wonRace } = replies(
    table,
    () => state,
    () => game,
  );

  /** @param {typeof progress} tables */
  function showProgress(tables) {
    progress = tables;
    if (!state) return;
    scene?.show(state);
    dialogs.show(state);
  }

  async function start() {
    // The second half of a double tap would only be refused.
    if (starting || state.status === "playing") return;
    starting = true;
    keepOpponents(state);
    await send({ type: "start" });
    starting = false;
  }

  /** @type {Room} */
  const context = {
    code,
    token,
    send,
    async change(command) {
      if ((await send(command)).type === "refused") return false;
      return new Promise((resolve) => awaitingState.push(() => resolve(true)));
    },
    async playSolo(wished) {
      [wish, dealing] = [undefined, true];
      const dealt = await dealSolo(context, wished);
      dealing = false;
      // The state of a match that was dealt follows at once.
      if (!dealt || state.status === "playing") table.redraw();
    },
    start: () => asleep.askBefore(state, start),
    async leave() {
      if ((await send({ type: "leave" })).type === "refused") return;
      go("/");
    },
    state: () => state,
    game: () => game,
    follow: (part, show) => dialogs.add(part, show, state),
    redraw: table.redraw,
    progress: () => progress,
    chat: chat(code, send, table.redraw),
    banners: banners(send),
  };

  /** @param {string} key */
  function setTrouble(key) {
    trouble = key;
    scene?.interrupt(key && t(key));
  }

  /** @param {State} next @returns {Scene} */
  function build(next) {
    if (dealing) return waiting();
    const inLobby = next.status === "lobby";
    if (!inLobby || !element.querySelector(".lobby")) closeDialogs();
    const built = showsTournament(next)
      ? tournament(context, waiting(), (why) => shut(why, wasIn))
      : atDoor(next)
        ? door(context)
        : (inLobby ? scenes.lobby : scenes.match)(context, game);
    built.interrupt(trouble && t(trouble));
    return built;
  }

  /** @param {State} next @param {typeof game} itsGame @param {() => Scene} showInScene */
  function present(next, itsGame, showInScene) {
    [state, game] = [next, itsGame];
    // News from a tournament's main table must not spoil a press at a side table.
    if (!showsTournament(next)) tableChanged();
    const [previous, active, typing] = [scene, document.activeElement, context.chat.typing()];
    const focusedId = element.contains(active) && active?.id;
    scene = showInScene();
    if (scene !== previous) {
      const again = focusedId && document.getElementById(focusedId);
      // If the chat lost the focus, the rest of the line would be read as shortcuts and play a move.
      if (typing) context.chat.resume();
      else if (again) again.focus();
      else if (document.activeElement === document.body) focusHeading(element);
    }
    context.chat.show(next);
    if (!atDoor(next)) context.banners.show(next);
    dialogs.show(next);
    asleep.note(next);
    if (!atDoor(next)) tell(next);
    for (const resolve of awaitingState.splice(0)) resolve();
    if (wish) context.playSolo(wish);
  }

  /** Tells the table that this person is not idle, when that could decide who has the controls. */
  function showAttention() {
    if (!state || Date.now() < shownAttention + ATTENTION_MS) return;
    const running = state.status === "playing" && state.timer?.left_ms != null && !state.paused;
    if (running && state.table.host === state.table.owner) return;
    shownAttention = Date.now();
    table.send({ type: "here" });
  }
  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, showAttention, { signal: leaving.signal });
  }

  keepAwake(leaving.signal);
  return {
    element,
    reword() {
      closeDialogs();
      context.chat.reword();
      table.redraw();
    },
    close() {
      leaving.abort();
      clearTimeout(troubleTimer);
      table.close();
    },
  };
}
