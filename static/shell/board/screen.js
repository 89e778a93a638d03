/**
 * The table screen. It is given states and has no socket, so a replay or a lesson can use it just
 * as a match does.
 */

import { h, set, write } from "../dom.js";
import { beforeShowing, endGrace, GRACE_MS, mustHoldStill } from "../input/grace.js";
import { lateVersion, pressShortcut, tableChanged } from "../input/presses.js";
import { announce, dialog, iconButton, occupied, placeToasts, toast } from "../lib/overlays.js";
import { play, vibrate } from "../lib/sound.js";
import { setTitle } from "../lib/title.js";
import { shortName, t, words } from "../words.js";
import { clock } from "./clock.js";
import { edges } from "./edges.js";
import { beginnersHints } from "./hints.js";
import { beats } from "./moments/beats.js";
import { moveList } from "./news/moves.js";
import { effects, moveTo, tell } from "./news/news.js";
import { notify, withdrawNotification } from "./news/notify.js";
import { showRules } from "./rules.js";
import { hasSheet, headline, scoreSheet } from "./scores.js";

/**
 * @typedef {import("../game.js").BoardState} State
 * @typedef {import("../game.js").Game} Game
 * @typedef {import("../game.js").Action} Action
 * @typedef {import("../game.js").Answer} Answer
 */

const SHEET_WAITS_MS = 3000;

/** @param {number} ms */
const delay = (ms) => new Promise((done) => setTimeout(done, ms));

/**
 * From this width up, the moves and the chat are beside the board. The stylesheet uses the same
 * width.
 */
export const WIDE = matchMedia("(min-width: 1200px)");

/**
 * One match's screen. It fills its parent's height.
 * @param {string} name
 * @param {Game} game
 * @param {(action: Action, seat?: number) => Promise<Answer>} [act] Without it, this is a replay.
 *   A press at one edge of a shared screen comes with its `seat`.
 * @param {import("../game.js").Stage["goOn"]} [goOn]
 * @param {(timer: number) => void} [stretch] Asks the table for more time, when "Wait!" is pressed.
 */
export function tableScreen(name, game, act, goOn, stretch) {
  const own = words(name);
  const leaving = new AbortController();
  const timer = clock(stretch);
  const line = h("span");
  const moves = moveList(game, act ? "list" : "record");
  const movesHome = h("div", { class: "scroller", tabindex: 0 }, moves.element);
  const felt = h("div", { class: "board", tabindex: -1 });
  const sheet = scoreSheet(game, moves, cover);
  const notices = h("div", "notices");
  const surface = h("div", "surface", felt, sheet.element);
  const stage = h("main", "stage", h("h1", "sr-only", own("name")), notices, surface);
  const hints = beginnersHints(notices, stage);
  const rules = () => showRules(name, game, state?.table.options ?? {}, state?.seats.length);
  const tools = h("div", "tools", iconButton("rules", t("rules.title"), rules));
  const side = h("aside", "side", h("section", {}, h("h2", {}, t("moves.title")), movesHome));
  const status = h("p", "status", line);
  const bar = h("header", "bar", timer.element, status, tools);
  const passing = h("div", { class: "passing", "aria-hidden": true });
  const moments = beats(game, felt, passingPlace);
  const sharedEdges = edges(game, submit, leaving.signal);
  const element = h("div", "table", bar, stage, side, sharedEdges.elements);

  /** @type {State | undefined} */
  let state;
  let said = { text: "", mine: false };
  let wasMine = false;
  let interruption = "";
  /** @type {Element[]} */
  let spoken = [];
  /** @type {Promise<unknown> | null} */
  let settling = null;
  /** @type {Element | null} */
  let focused = null;

  /** The version that this page's last move led to. @type {number | undefined} */
  let ownVersion;
  /** @type {{key: string, answer: Promise<Answer>} | undefined} */
  let lastAct;

  const statusInset = () =>
    `0 ${bar.clientWidth - status.offsetLeft - status.offsetWidth}px 0 ${status.offsetLeft}px`;

  /**
   * Where a toast or a beat goes: over the news, which is still there afterwards. It must not hide
   * a banner or a lesson's words, and then it takes the status line's place.
   */
  function passingPlace() {
    const overNews = notices.querySelector(".strip") && !notices.querySelector(".banner");
    const home = overNews ? notices : bar;
    // Measuring makes the browser lay the page out, so it is done only when it is needed.
    passing.style.inset = overNews ? "" : statusInset();
    if (passing.parentNode !== home) home.append(passing);
    return passing;
  }
  placeToasts(passingPlace, leaving.signal);
  // A banner may come, or go, while a toast is showing.
  new MutationObserver(() => passing.firstChild && passingPlace()).observe(notices, {
    childList: true,
    subtree: true,
  });

  /** @param {Action} action @param {number} [seat] @returns {Promise<Answer>} */
  async function submit(action, seat) {
    if (!act) return { type: "refused", code: "not_playing" };
    const key = JSON.stringify([action, seat, lateVersion() ?? state?.version]);
    // A second late tap on the same action belongs to the same race, so it is not sent again.
    if (lateVersion() === undefined || key !== lastAct?.key)
      lastAct = { key, answer: act(action, seat) };
    const answer = await lastAct.answer;
    // A move from one edge of a shared screen counts as a rival's move, so the other edges get a
    // grace period.
    if (answer.type === "ack" && seat === undefined) ownVersion = answer.version;
    return answer;
  }

  const board = game.board({
    act: (action) => submit(action),
    status(text, mine = false) {
      said = { text, mine };
      // This is deferred, so that a screen reader says what happened before it says what to do.
      queueMicrotask(showStatus);
    },
    toast: (text) => toast(text),
    hint(id, text, near) {
      const playing = act && state?.you != null && !hasSheet(state) && goOn?.state() !== "said";
      if (playing) hints.hint(`${name}.${id}`, text, near, said.mine);
    },
    news: (count) => moves.latest("forTable", count).map(({ text }) => text),
    goOn,
    replay: !act,
  });
  felt.append(board.element);

  /** On a shared screen, what is asked of someone comes with their name. @param {string} text @param {State} state */
  function named(text, { shared, seats, timer }) {
    const name = shared && said.mine && shortName(seats[timer?.mover ?? -1]?.name ?? "");
    return name && !text.includes(name) ? t("moves.for", { name, text }) : text;
  }

  function showStatus() {
    if (!state || leaving.signal.aborted) return;
    const stopped = state.paused === "host" || state.paused === "asleep";
    const instead =
      interruption ||
      (stopped && t(`paused.${state.paused}`)) ||
      (state.result && !sheet.element.hidden && headline(state));
    const text = instead || named(said.text, state);
    const mine = said.mine && !!act && !instead && !state.seats[state.you ?? -1]?.away;
    if ((mine || instead) && text !== line.textContent) announce(text);
    write(line, text);
    line.className = text.length < 42 ? "short" : "";
    set(element, { "data-mine": mine, "data-stopped": !!interruption || stopped });
    if (act) setTitle(mine ? `▶ ${t("your_turn")}` : own("name"), mine);
    if (mine && !wasMine) {
      play("turn");
      vibrate([60, 60, 60]);
      notify(`${t("your_turn")} · ${own("name")}`, text);
      if (document.querySelector("dialog[open]")) toast(t("your_turn"), { kind: "bright" });
    }
    if (wasMine && !mine) withdrawNotification();
    wasMine = mine;
  }

  function showSeconds() {
    const left = (state?.timer?.left_ms ?? 0) - (performance.now() - (state?.received ?? 0));
    const hurry = timer.count(act ? left : 0);
    if (hurry && wasMine && (state?.shared || state?.timer?.mover === state?.you)) play("alert");
  }

  /** While the sheet covers the board, keys and screen readers stay out of it too. */
  function cover() {
    const covered = sheet.covers();
    if (covered && !felt.inert) focused = document.activeElement;
    const returning = felt.inert && !covered && !occupied();
    felt.inert = covered;
    if (returning) /** @type {HTMLElement} */ (felt.contains(focused) ? focused : felt).focus();
    hints.dismiss();
    tableChanged();
  }

  function showSheet() {
    if (!state) return;
    sheet.show(hasSheet(state) ? state : null);
    showStatus();
  }

  function redraw() {
    if (!state || leaving.signal.aborted) return;
    board.show(moves.withBotMoves({ ...state, events: [], stand_in: null }));
    if (!settling) showSheet();
  }

  /** @param {State} next */
  function show(next) {
    const byOthers = state && next.version > state.version && next.version !== ownVersion;
    const move = next.events.length ? moves.add(moveTo(game, state, next)) : null;
    beforeShowing(next, act && byOthers ? element : null, redraw);
    state = next;
    tableChanged();
    timer.show(next);
    sharedEdges.show(next);
    showSeconds();
    const showBoard = () => board.show(moves.withBotMoves(next));
    const hitsMe = !!(byOthers && move && next.you !== null && moves.writer.forMe(move));
    const animations = [move ? hints.renew(showBoard, hitsMe) : showBoard()];
    if (move) {
      for (const old of spoken) old.remove();
      spoken = next.events.flatMap((event) => {
        const text = tell(game, event, move, "live");
        return text ? [announce(text)] : [];
      });
      const effect = effects(move);
      if (effect) spoken.push(announce(effect));
      const beat = moments.show(move, next);
      animations.push(beat.finished);
      if (beat.words) spoken.push(announce(beat.words));
      if (act && next.you !== null && next.stand_in === next.you) toast(t("moves.out_of_time"));
    }
    if (!hasSheet(next)) settling = null;
    else if (next.events.length) {
      const settled = Promise.all([...animations, mustHoldStill() && delay(GRACE_MS)]);
      const mine = Promise.race([settled, delay(SHEET_WAITS_MS)]).then(() => {
        if (settling !== mine) return;
        settling = null;
        showSheet();
        if (next.result?.winners.length) play("win");
      });
      settling = mine;
    }
    if (!settling) showSheet();
  }

  function showMoves() {
    dialog(t("moves.title"), moves.element).addEventListener("close", () => {
      movesHome.append(moves.element);
    });
  }

  const ticking = setInterval(showSeconds, 200);
  addEventListener("keydown", pressShortcut, { signal: leaving.signal });

  return {
    element,
    /**
     * The places where a page adds its own buttons in the bar, panels at the side, and notices
     * above the board.
     */
    tools,
    side,
    notices,
    sheet,
    moves,
    show,
    redraw,
    showMoves,
    /** Takes over the status line, until called with "". @param {string} text */
    interrupt(text) {
      interruption = text;
      showStatus();
    },
    close() {
      settling = null;
      clearInterval(ticking);
      leaving.abort();
      endGrace();
      withdrawNotification();
      board.close?.();
    },
  };
}
