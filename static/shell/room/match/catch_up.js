/**
 * Fetches the moves that were missed during a reload, a disconnection or a hidden tab, and
 * summarises them.
 */

import { weight } from "../../board/news/news.js";
import { fill, h } from "../../dom.js";
import { announce, dialog } from "../../lib/overlays.js";
import { recall, remember } from "../../lib/storage.js";
import { api } from "../../net/api.js";
import { signed, t } from "../../words.js";

/** @typedef {import("../../game.js").State} State @typedef {import("../../board/news/news.js").Move} Move */

const LINES = 6;
const RETRY_MS = 5000;

/**
 * Each room's moves, kept for when a change of language rebuilds its screen.
 * @type {WeakMap<object, {match: string | null, version: number, moves: Move[]}>}
 */
const carried = new WeakMap();

/**
 * The moves that are worth telling, with their words, in order of what they cost this player.
 * @param {Move[]} missed @param {ReturnType<typeof import("../../board/news/news.js").newsWriter>}
 *   writer
 */
function byCost(missed, writer) {
  const lines = missed.flatMap((move) => {
    const mine = writer.forMe(move);
    const text = mine || writer.forTable(move);
    // Among moves that cost this player the same, those that changed any score most come first.
    const largestChange = weight({ ...move, you: null });
    return text ? { text, mine: !!mine, cost: weight(move), largestChange } : [];
  });
  return lines
    .reverse()
    .sort(
      (a, b) =>
        b.cost - a.cost || Number(b.mine) - Number(a.mine) || b.largestChange - a.largestChange,
    );
}

/**
 * @param {import("../room.js").Room} room
 * @param {ReturnType<typeof import("../../board/screen.js").tableScreen>} screen
 * @param {() => void} redraw Called once the move list is whole again.
 */
export function catchUp(room, screen, redraw) {
  const leaving = new AbortController();
  const { signal } = leaving;
  const element = h("button", { class: "recap", hidden: true });
  const { match } = room.state();
  const earlier = carried.get(room)?.match === match ? carried.get(room) : undefined;
  /** The newest version that the page has had. */
  let version = earlier?.version ?? -1;
  screen.moves.reset(earlier?.moves ?? []);
  let gap = false;
  let fetching = false;
  let retry = 0;
  let wasAway = false;
  const stored = recall("seen", { match: "", version: 0 });
  /** The last version that this person can have looked at, if this browser knows. */
  let seen = stored.match === match ? stored.version : null;

  function dismiss() {
    element.hidden = true;
  }

  /** Whether this person can be looking at the match. */
  const present = () => !document.hidden && !room.state().seats[room.state().you ?? -1]?.away;

  /**
   * Sums up the moves that this person hasn't seen, and marks them as seen. The summary takes the
   * place of the news, so it covers nothing on the board. A tap on it tells more.
   */
  function welcomeBack() {
    if (!present() || gap) return;
    const missed = screen.moves.all().filter((move) => move.version > (seen ?? version));
    const lines = byCost(missed, screen.moves.writer);
    markSeen();
    if (!lines.length || room.state().status !== "playing") return;
    const net = missed.reduce((sum, { changes, you }) => sum + (changes[you ?? -1] ?? 0), 0);
    const text = t("recap.title", { count: lines.length });
    const title = net ? t("moves.effect", { text, effect: signed(net) }) : text;
    fill(element, h("b", {}, title), " ", h("span", {}, lines[0].text));
    element.onclick = () => showMore(title, lines.slice(0, LINES));
    element.hidden = false;
    announce(`${title}. ${lines[0].text}`);
  }

  /** @param {string} title @param {ReturnType<typeof byCost>} lines */
  function showMore(title, lines) {
    const items = lines.map(({ text, mine }) => h("li", { "data-about-me": mine }, text));
    const all = h("button", "button", t("recap.all"));
    const more = dialog(title, h("ul", "moves missed", items), all);
    all.onclick = () => {
      more.close();
      screen.showMoves();
    };
  }

  function markSeen() {
    seen = version;
    remember("seen", { match, version });
  }

  async function fillGap() {
    if (fetching) return;
    clearTimeout(retry);
    fetching = true;
    const asked = version;
    const answer = await api(`tables/${room.code}/moves`, { token: room.token });
    fetching = false;
    if (signal.aborted) return;
    if (answer.problem) retry = setTimeout(fillGap, RETRY_MS);
    if (answer.match !== match) return;
    screen.moves.fillFrom(answer.moves, { ...room.state(), version });
    gap = screen.moves.all().length <= version;
    if (gap && version > asked) return fillGap();
    gap = false;
    redraw();
    welcomeBack();
  }

  /** Call this after the screen has shown the state. @param {State} state */
  function show(state) {
    const skipped = state.version > Math.max(0, state.events.length ? version + 1 : version);
    version = state.version;
    gap ||= skipped;
    const returned = wasAway && present();
    wasAway = !!state.seats[state.you ?? -1]?.away;
    // Newer news about me must not lie hidden under the summary.
    const last = state.events.length ? screen.moves.all().at(-1) : undefined;
    if (last && screen.moves.writer.forMe(last)) dismiss();
    if (skipped) fillGap();
    else if (returned) welcomeBack();
    else if (!gap && present()) markSeen();
    // If the match was dealt while the tab was hidden, even the deal has been missed.
    else if (!version) seen ??= -1;
    if (state.status !== "playing") dismiss();
  }

  document.addEventListener("visibilitychange", welcomeBack, { signal });
  screen.element.addEventListener("click", dismiss, { capture: true });
  addEventListener("keydown", ({ key }) => key === "Escape" && dismiss(), { signal });
  return {
    element,
    show,
    close() {
      if (gap) carried.delete(room);
      else carried.set(room, { match, version, moves: screen.moves.all() });
      leaving.abort();
      clearTimeout(retry);
    },
  };
}
