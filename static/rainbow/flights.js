/** Cards on the move between the players and the middle, with their sounds. */

import { animate, calm, fly } from "../shell/lib/motion.js";
import { play } from "../shell/lib/sound.js";
import { face, PILE, picture } from "./cards.js";

/** The pause between one flight and the next, when a frame brings several. */
const STAGGER_MS = 280;

/**
 * @param {import("./view.js").State} state
 * @param {{
 *   middle: HTMLElement,
 *   tiles: {pile: Element, won: Element}[],
 *   line: Pick<ReturnType<typeof import("./line.js").line>, "swap" | "shuffle">,
 * }} table
 */
export function flights({ events, timer }, { middle, tiles, line }) {
  /** @type {Promise<unknown>[]} */
  const flying = [];
  const slow = Math.min(1600, (timer?.total_ms ?? 1600) * 0.7);
  const width = Math.min(72, middle.offsetWidth);
  let delay = 0;

  /** @param {string} markup @param {Element} from @param {Element} to @param {"coin" | "card"} sound */
  function send(markup, from, to, sound) {
    flying.push(fly(picture(markup), from, to, { delay, width, duration: 550 }));
    play(sound, delay);
    delay += STAGGER_MS / (events.length > 4 ? 2 : 1);
  }

  for (const event of events) {
    const own = tiles[event.seat];
    switch (event.kind) {
      case "won":
        send(face(event.card), middle, own.won, "coin");
        break;
      case "missed":
        send(face(event.card), middle, own.pile, "card");
        break;
      case "forfeited":
        send(face(event.card), own.won, tiles[event.to].won, "coin");
        break;
      case "collected":
        send(face(event.card), tiles[event.source].won, own.won, "coin");
        break;
      case "gave":
        send(PILE, own.pile, tiles[event.to].pile, "card");
        break;
      case "turn_began":
        turnUp(middle, own.pile);
        break;
      case "revealed":
        // A challenge has a beat, with its own sound.
        if (events[0].kind !== "challenged") play(event.right ? "good" : "bad", 150);
        break;
      case "line_shown":
        play("flip");
        break;
      case "claimed":
        play("alert");
        break;
      case "swapped":
        line.swap(event.places, slow);
        break;
      case "shuffled":
        line.shuffle(slow);
        break;
    }
  }
  return Promise.all(flying);
}

/** @param {HTMLElement} card @param {Element} pile */
function turnUp(card, pile) {
  if (calm()) return;
  const [from, to] = [pile, card].map((each) => each.getBoundingClientRect());
  const x = from.x - to.x + (from.width - to.width) / 2;
  const y = from.y - to.y + (from.height - to.height) / 2;
  const start = { translate: `${x}px ${y}px`, scale: from.width / to.width, rotate: "y 90deg" };
  animate(card, [start, { translate: "0 0", scale: 1, rotate: "y 0deg" }], { duration: 500 });
}
