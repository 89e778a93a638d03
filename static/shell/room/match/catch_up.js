/**
 * Fetches the moves that were missed during a reload, a disconnection or a hidden tab, and
 * summarises them.
 */

import { fill, h } from "../../dom.js";
import { announce, iconButton } from "../../lib/overlays.js";
import { recall, remember } from "../../lib/storage.js";
import { api } from "../../net/api.js";
import { t } from "../../words.js";

/** @typedef {import("../../game.js").State} State @typedef {import("../../board/news/news.js").Move} Move */

const LINES = 4;
const RETRY_MS = 5000;

/**
 * Each room's moves, kept for when a change of language rebuilds its screen.
 * @type {WeakMap<object, {match: string | null, version: number, moves: Move[]}>}
 */
const carried = new WeakMap();

/**
 * Picks the lines of the summary. It prefers moves that concern this player, and then recent ones.
 * @param {Move[]} missed @param {ReturnType<typeof import("../../board/news/news.js").newsWriter>}
 *   writer
 */
function summary(missed, writer) {
  const lines = missed.flatMap((move) => {
    const mine = writer.forMe(move);
    const text = mine || writer.forTable(move);
    return text ? { text, mine: !!mine } : [];
  });
  const chosen = [...lines].sort((a, b) => Number(a.mine) - Number(b.mine)).slice(-LINES);
  return { count: lines.length, lines: lines.filter((line) => chosen.includes(line)) };
}

/**
 * @param {import("../room.js").Room} room
 * @param {ReturnType<typeof import("../../board/screen.js").tableScreen>} screen
 * @param {() => void} redraw Called once the move list is whole again.
 */
export function catchUp(room, screen, redraw) {
  const leaving = new AbortController();
  const { signal } = leaving;
  const element = h("section", { class: "recap", hidden: true, "aria-label": t("recap.name") });
  const { match } = room.state();
  const earlier = carried.get(room)?.match === match ? carried.get(room) : undefined;
  /** The newest version that the page has had. */
  let version = earlier?.version ?? -1;
  screen.moves.reset(earlier?.moves ?? []);
  let gap = false;
  let fetching = false;
  let retry = 0;
  const stored = recall("seen", { match: "", version: 0 });
  /** The last version that this person can have looked at, if this browser knows. */
  let seen = stored.match === match ? stored.version : null;

  function dismiss() {
    element.hidden = true;
  }

  /** Shows a summary of the moves that this person hasn't seen, and marks them as seen. */
  function welcomeBack() {
    if (document.hidden || gap) return;
    const missed = screen.moves.all().filter((move) => move.version > (seen ?? version));
    const { count, lines } = summary(missed, screen.moves.writer);
    markSeen();
    if (!count || room.state().status !== "playing") return;
    const title = t("recap.title", { count });
    fill(
      element,
      h("h2", {}, title),
      iconButton("close", t("close"), dismiss),
      h(
        "ol",
        {},
        lines.map(({ text, mine }) => h("li", { "data-about-me": mine }, text)),
      ),
      h("button", { class: "button", onclick: screen.showMoves }, t("recap.all")),
    );
    element.hidden = false;
    announce([title, ...lines.map(({ text }) => text)].join(" "));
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
    screen.moves.fillFrom(answer.moves, { version, seats: room.state().seats });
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
    if (skipped) fillGap();
    else if (!gap && !document.hidden) markSeen();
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
