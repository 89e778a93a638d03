/** A paired TV: the socket, and the screen that its states call for. */

import { h, write } from "../shell/dom.js";
import { loadGame } from "../shell/game.js";
import { pressTiming } from "../shell/input/presses.js";
import { keepAwake } from "../shell/lib/wake_lock.js";
import { connect } from "../shell/net/connection.js";
import { t as shell, words } from "../shell/words.js";
import { between } from "./between.js";
import { live } from "./live.js";
import { fit } from "./parts.js";

/** @typedef {import("../shell/game.js").State} State */

const LAST_MOVE_MS = 3000;
const NOTICE_MS = 30_000;

/**
 * @param {import("./main.js").Paired} paired
 * @param {(why: import("../shell/game.js").Problem) => void} shut
 * @returns {import("../shell/lib/layout.js").Screen}
 */
export function watching(paired, shut) {
  const holder = h("div", {}, h("main", "tv tv-middle", h("h1", {}, shell("connecting"))));
  const alert = h("p", { class: "tv-alert", role: "alert" });
  const leaving = new AbortController();
  /** @type {{element: HTMLElement, show: (state: State) => void, close?: () => void} | undefined} */
  let scene;
  let sceneKey = "";
  let lingering = 0;
  let notice = "";
  /** States are shown in order, each once its game has loaded. @type {Promise<unknown>} */
  let shown = Promise.resolve();
  /** @type {Map<string, import("../shell/game.js").Game>} */
  const games = new Map();

  /** @param {State} state */
  async function present(state) {
    const name = state.table.game;
    const game = games.get(name) ?? (await loadGame(name));
    games.set(name, game);
    if (leaving.signal.aborted) return;
    clearTimeout(lingering);
    // The move that ends a match is shown on the board, before the result takes its place.
    const ending = state.status === "over" && state.events.length > 0;
    if (ending) lingering = setTimeout(receive, LAST_MOVE_MS, { ...state, events: [] });
    const playing = state.status === "playing" || ending;
    const key = playing ? `${state.match}` : name;
    if (key !== sceneKey) {
      scene?.close?.();
      scene = playing ? live(paired, game) : between(paired, game);
      sceneKey = key;
      holder.replaceChildren(scene.element);
    }
    document.title = `${state.table.title || words(name)("name")} · Tablée`;
    scene?.show(state);
  }

  /** @param {State} state */
  function receive(state) {
    write(alert, notice);
    shown = shown.then(() => present(state)).catch(shut);
  }

  /** @param {string} text */
  function showNotice(text) {
    notice = text;
    write(alert, text);
    if (text) setTimeout(() => notice === text && showNotice(""), NOTICE_MS);
  }

  const connection = connect(paired.code, paired.token, pressTiming, {
    shut,
    lost: () => write(alert, shell("reconnecting")),
    frame(frame) {
      if (frame.type === "state") receive(frame);
      else if (frame.code === "storage_paused") write(alert, shell("storage_paused"));
      else if (frame.code === "admin") showNotice(shell("banner.admin", { text: frame.text }));
    },
  });

  const refit = () => holder.querySelectorAll("section").forEach(fit);
  addEventListener("resize", refit, { signal: leaving.signal });
  keepAwake(leaving.signal);
  return {
    element: h("div", {}, holder, alert),
    close() {
      leaving.abort();
      connection.close();
      scene?.close?.();
    },
  };
}
