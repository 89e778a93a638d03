/** A paired TV: the socket, and the screen that its states call for. */

import { followTable } from "../shell/board/scenes.js";
import { h, write } from "../shell/dom.js";
import { keepAwake } from "../shell/lib/wake_lock.js";
import { t as shell, words } from "../shell/words.js";
import { between } from "./between.js";
import { live } from "./live.js";
import { fit } from "./parts.js";
import { tournament } from "./tournament.js";

/** @typedef {import("../shell/game.js").State} State */

const ENDING_MS = 15_000;
const NOTICE_MS = 30_000;
/** A game's score sheet is laid out for a screen of this size and then enlarged, so that its print is large. */
const LAID_OUT_FOR = { width: 1200, height: 675 };

/**
 * @param {import("./main.js").Paired} paired
 * @param {(why: import("../shell/game.js").Problem) => void} shut
 * @returns {import("../shell/lib/layout.js").Screen}
 */
export function watching(paired, shut) {
  const holder = h("div", {}, h("main", "tv tv-middle", h("h1", {}, shell("connecting"))));
  const alert = h("p", { class: "tv-alert", role: "alert" });
  const leaving = new AbortController();
  let lingering = 0;
  let notice = "";
  /** @type {import("../shell/game.js").TableProgress[]} */
  let progress = [];

  /** The match whose ending is being shown, before the standings replace it. @type {string | null} */
  let ending = null;

  /** @param {State} state */
  const showsBoard = ({ status, match }) =>
    status === "playing" || (status === "over" && match === ending);

  function showStandings() {
    ending = null;
    table.redraw();
  }

  /** @param {State} state @param {unknown} _game @param {() => void} show */
  function around(state, _game, show) {
    if (state.status === "over" && state.events.length) {
      ending = state.match;
      clearTimeout(lingering);
      lingering = setTimeout(showStandings, ENDING_MS);
    }
    document.title = `${state.table.title || words(state.table.game)("name")} · Tablée`;
    show();
  }

  /** @param {string} text */
  function showNotice(text) {
    notice = text;
    write(alert, text);
    if (text) setTimeout(() => notice === text && showNotice(""), NOTICE_MS);
  }

  /** @type {Parameters<typeof followTable>[2]} */
  const page = {
    holder,
    key(state) {
      if (state.table.tournament) return "tournament";
      return showsBoard(state) ? `${state.match}` : state.table.game;
    },
    build(state, game) {
      if (state.table.tournament) return tournament(paired, () => progress);
      return (showsBoard(state) ? live : between)(paired, game);
    },
    around,
  };
  const table = followTable(paired.code, paired.token, page, {
    shut,
    lost: () => write(alert, shell("reconnecting")),
    back: () => write(alert, notice),
    frame(frame) {
      if (frame.type === "progress") {
        progress = frame.tables;
        table.redraw();
      } else if (frame.code === "storage_paused") write(alert, shell("storage_paused"));
      else if (frame.code === "admin") showNotice(shell("banner.admin", { text: frame.text }));
    },
  });

  function refit() {
    const zoom = Math.min(innerWidth / LAID_OUT_FOR.width, innerHeight / LAID_OUT_FOR.height);
    holder.style.setProperty("--zoom", `${zoom}`);
    holder.querySelectorAll("section").forEach(fit);
  }
  refit();
  addEventListener("resize", refit, { signal: leaving.signal });
  keepAwake(leaving.signal);
  return {
    element: h("div", {}, holder, alert),
    close() {
      leaving.abort();
      table.close();
    },
  };
}
