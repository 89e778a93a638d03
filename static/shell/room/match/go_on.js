/**
 * "Go on" tells the table that this player is done with a reaction window. It is sent by a tap, or
 * automatically.
 */

import { toggle } from "../../lib/fields.js";
import { recall, remember } from "../../lib/storage.js";
import { words } from "../../words.js";

/** @typedef {import("../../game.js").State} State */

/** @param {State} state */
const againstBots = ({ seats, you }) => seats.every((seat, at) => seat.bot || at === you);

/**
 * The setting is stored separately for play against people, who could guess a hand from a window
 * that closes quickly.
 * @param {State} state
 */
const storageKey = (state) => (againstBots(state) ? "go_on.bots" : "go_on.people");

/** @param {State} state */
const automatic = (state) => recall(storageKey(state), againstBots(state));

/** The menu's switch, for a player of a game that has such windows. @param {State} state */
export function goOnSetting(state) {
  const own = words(state.table.game);
  if (state.you === null || !own.has("go_on")) return null;
  const wording = { label: own("go_on.label"), help: own("go_on.help") };
  return toggle(wording, (on) => remember(storageKey(state), on), automatic(state)).element;
}

/** @param {import("../room.js").Room} room @param {import("../../game.js").Game} game */
export function goOn(room, game) {
  /** The plays that I have had the time to make, with their stakes, as JSON. @type {Set<string>} */
  const considered = new Set();
  /**
   * Plays already considered are skipped automatically only after the player has pressed "Go on"
   * once.
   */
  let hasDeclined = false;
  /** From my "Wait!" until the windows are over, nothing is said for me. */
  let askedForTime = false;
  /** The open window, if any. @type {{id: number, said: boolean} | null} */
  let open = null;

  function say() {
    if (!open) return;
    open.said = true;
    room.send({ type: "ready", timer: open.id });
  }

  /** Call this before the board shows the state. @param {State} state */
  function show(state) {
    const { timer, you, legal } = state;
    const plays = legal.map((action) => JSON.stringify([action, game.stakes?.(action, state)]));
    const away = !!state.seats[you ?? -1]?.away;
    const id = timer?.discreet && you !== null && state.paused !== "host" ? timer.id : undefined;
    if (id !== open?.id) {
      open = id === undefined ? null : { id, said: false };
      askedForTime &&= !!open;
      const repeats = hasDeclined && !game.lastChance?.(state);
      const nothingNew = plays.every((play) => repeats && considered.has(play));
      // While a bot holds my seat, the table doesn't wait for me, and a command would make me look
      // present.
      if (open && nothingNew && automatic(state) && !away && !askedForTime) say();
    }
    if (document.hidden || away) return;
    if (open || timer?.mover === you) for (const play of plays) considered.add(play);
  }

  return {
    show,
    /** Whoever asks for more time is no longer done. */
    reopen() {
      if (open) open.said = false;
      askedForTime = !!open;
    },
    /** @type {NonNullable<import("../../game.js").Stage["goOn"]>} */
    control: {
      state: () => open && (open.said ? "said" : "open"),
      say() {
        hasDeclined = true;
        say();
      },
    },
  };
}
