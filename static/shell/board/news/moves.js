/** The moves made so far, and their list. */

import { fill, h } from "../../dom.js";
import { t } from "../../words.js";
import { effects, newsWriter, withChanges } from "./news.js";

/** @typedef {import("./news.js").Move} Move */

/** How far back a replay lists, after a jump. */
export const MOVES_KEPT = 120;

/**
 * @param {import("../../game.js").Game} game
 * @param {import("../../game.js").Audience} audience
 */
export function moveList(game, audience) {
  const element = h("ol", { class: "moves", "data-empty": t("moves.none") });
  const writer = newsWriter(game, audience);
  /** Oldest first, though the list shows the newest first. @type {Move[]} */
  let moves = [];

  /** The seats whose latest move was a bot's. @type {Set<number>} */
  const botMoved = new Set();

  /** The outcome of a bot's move is the bot's too, though it comes later. @param {Move} move */
  function credited(move) {
    const bots = [...move.bots];
    for (const event of move.events) {
      if (!game.isOutcome?.(event)) botMoved.delete(event.seat);
      else if (botMoved.has(event.seat)) bots.push(event.seat);
    }
    for (const seat of move.bots) botMoved.add(seat);
    return { ...move, bots };
  }

  /** Returns the move as it is listed. @param {Move} made */
  function add(made) {
    const move = credited(made);
    moves.push(move);
    const [text, effect] = [writer.inFull(move), effects(move)];
    if (text) element.prepend(h("li", {}, text, effect ? [" ", h("b", {}, effect)] : null));
    return move;
  }

  /** The state with its `bot_moved`. @param {import("../../game.js").BoardState} state */
  function withBotMoves(state) {
    const { seats, timer } = state;
    const bots = [...botMoved].filter((seat) => !seats[seat].bot && seat !== timer?.mover);
    return { ...state, bot_moved: bots };
  }

  /** Replaces the whole list. @param {Move[]} all */
  function reset(all) {
    moves = [];
    botMoved.clear();
    fill(element);
    all.forEach(add);
  }

  /**
   * Fills gaps from the server's list. The socket may be behind that list or ahead of it. Moves
   * that the socket hasn't delivered yet are left out, and are added when they come.
   * @param {Parameters<typeof withChanges>[0]} told
   * @param {Pick<import("../../game.js").BoardState, "version" | "seats" | "shared">} shown
   */
  function fillFrom(told, shown) {
    const known = withChanges(told, shown).filter((move) => move.version <= shown.version);
    reset([...known, ...moves.filter((move) => move.version >= known.length)]);
  }

  /**
   * The latest moves for which `wording` gives a text, newest first.
   * @param {"forTable" | "forMe"} wording @param {number} count
   */
  function latest(wording, count) {
    const found = [];
    for (let at = moves.length - 1; at >= 0 && found.length < count; at--) {
      const text = writer[wording](moves[at]);
      if (text) found.push({ move: moves[at], text });
    }
    return found;
  }
  return { element, writer, add, reset, fillFrom, latest, withBotMoves, all: () => moves };
}
