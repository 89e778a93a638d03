/** Keeps the parts of dialogs up to date, each for as long as it is on the page. */

/** @typedef {import("../game.js").State} State */

export function followers() {
  /** @type {Map<Node, (state: State) => void>} */
  const parts = new Map();
  return {
    /** @param {Node} part @param {(state: State) => void} show @param {State} state */
    add(part, show, state) {
      parts.set(part, show);
      show(state);
    },
    /** @param {State} state */
    show(state) {
      for (const [part, show] of parts) {
        if (part.isConnected) show(state);
        else parts.delete(part);
      }
    },
  };
}
