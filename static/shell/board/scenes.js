/**
 * Follows a live table: opens its socket, loads its game, and shows each state in the scene that
 * suits it, such as a lobby or a match. The room, the TV and the console all do this.
 */

import { loadGame } from "../game.js";
import { pressTiming } from "../input/presses.js";
import { connect } from "../net/connection.js";

/**
 * @typedef {import("../game.js").State} State
 * @typedef {import("../game.js").Game} Game
 * @typedef {{element: HTMLElement, show: (state: State) => void, close?: () => void}} Scene
 */

/**
 * @template {Scene} Shown
 * @param {string} code
 * @param {Parameters<typeof connect>[1]} who
 * @param {object} page
 * @param {HTMLElement} page.holder The scene's element replaces this element's children.
 * @param {() => Promise<void>} [page.prepare] Loads what `build` needs besides the game.
 * @param {(state: State) => string} page.key A new scene is built whenever this changes.
 * @param {(state: State, game: Game) => Shown} page.build
 * @param {(state: State, game: Game, show: () => Shown) => void} [page.around] For a page that has
 *   work to do before or after a state is shown. It must call `show`, which returns the scene.
 * @param {Parameters<typeof connect>[3]} listener Its `frame` gets every frame except the states.
 *   Its `shut` is also called if a file fails to load.
 */
export function followTable(code, who, { holder, prepare, key, build, around }, listener) {
  /** @type {Map<string, Game>} */
  const games = new Map();
  /** The states that wait for their game to load, oldest first. @type {State[]} */
  const waiting = [];
  /** @type {Shown | undefined} */
  let scene;
  /** @type {State | undefined} */
  let newest;
  let sceneKey = "";
  let closed = false;

  /** @param {State} state @param {Game} game */
  function showInScene(state, game) {
    if (!scene || key(state) !== sceneKey) {
      scene?.close?.();
      scene = build(state, game);
      sceneKey = key(state);
      holder.replaceChildren(scene.element);
    }
    scene.show(state);
    return scene;
  }

  /**
   * Shows a state. If its game has loaded, that happens before this returns, because a player's
   * reaction time is counted from the state's arrival.
   * @param {State} state
   */
  function show(state) {
    if (closed) return;
    newest = state;
    const game = games.get(state.table.game);
    if (!game || waiting.length) {
      if (waiting.push(state) === 1) load(state.table.game);
    } else if (around) around(state, game, () => showInScene(state, game));
    else showInScene(state, game);
  }

  /** @param {string} name */
  function load(name) {
    Promise.all([loadGame(name), prepare?.()]).then(([game]) => {
      games.set(name, game);
      for (const state of waiting.splice(0)) show(state);
    }, shut);
  }

  /** @param {import("../game.js").Problem} why */
  function shut(why) {
    if (closed) return;
    close();
    listener.shut(why);
  }

  function close() {
    if (closed) return;
    closed = true;
    connection.close();
    scene?.close?.();
  }

  const connection = connect(code, who, pressTiming, {
    ...listener,
    shut,
    frame: (frame) => (frame.type === "state" ? show(frame) : listener.frame(frame)),
  });
  return {
    send: connection.send,
    /** Shows the newest state again, without playing its move a second time. */
    redraw: () => newest && show({ ...newest, events: [], stand_in: null }),
    close,
  };
}
