/**
 * A beat marks a big move or a change of lead: a headline, the scores that it moved, an outline
 * round each player that it touched, and a sound. It lies clear of the board's controls, and
 * nothing waits for it but the score sheet.
 */

import { h } from "../../dom.js";
import { icon } from "../../lib/icons.js";
import { animate, calm, countUp } from "../../lib/motion.js";
import { chip } from "../../lib/seats.js";
import { play } from "../../lib/sound.js";
import { shortName, signed, t } from "../../words.js";
import { before, leader, leaders, standingOf } from "../standing.js";

/** @typedef {import("../../game.js").BoardState} State @typedef {import("../../game.js").Standing} Standing */

const SHORTEST_MS = 1300;
const LONGEST_MS = 2600;
const MOST_SPARKS = 14;
/** The size, from 0 to 1, of a beat that changes the lead, unless its cost makes it larger. */
const LEAD_SIZE = 0.3;

/** The seat that has just taken the lead from another. @param {Standing} standing @param {number[]} changes */
function newLeader(standing, changes) {
  const [seat, earlier] = [leader(standing), leaders(before(standing, changes))];
  return seat !== undefined && earlier.length && !earlier.includes(seat) ? seat : undefined;
}

/** Shows an element for a while. @param {Element} element @param {number} duration @param {Keyframe[]} entrance */
async function showFor(element, duration, entrance) {
  const steps = entrance.map((frame, at) => ({ ...frame, offset: (at * 90) / duration }));
  const leaving = [
    { opacity: 1, transform: "none", offset: 0.88 },
    { opacity: 0, transform: "none" },
  ];
  await animate(element, calm() ? [] : [...steps, ...leaving], { duration, easing: "linear" });
  element.remove();
}

/** The outline shakes, and not the row, whose cards may be under a finger. @param {Element} place @param {string} tone @param {number} size @param {number} duration */
function outline(place, tone, size, duration) {
  const ring = h("span", { class: "beat-outline", "data-tone": tone, "aria-hidden": true });
  const reach = tone === "bad" ? 2 + 6 * size : 0;
  const shake = [1, -1, 0.6, -0.3, 0].map((side, at) => ({
    opacity: at % 2 ? 0.5 : 1,
    transform: `translateX(${side * reach}px)`,
  }));
  place.append(ring);
  showFor(ring, duration, shake);
}

/** Sparks that fly out behind the headline. @param {number} size */
function sparks(size) {
  const count = calm() ? 0 : Math.round(MOST_SPARKS * size);
  return Array.from({ length: count }, (_, at) => {
    const spark = h("i");
    const [x, y] = [(at / (count - 1 || 1) - 0.5) * 96, (((at * 7) % 5) - 2) * 20];
    const end = { opacity: 0, transform: `translate(${x}cqw, ${y}cqh) rotate(${x * 9}deg)` };
    animate(spark, [{ opacity: 1 }, { opacity: 1, offset: 0.7 }, end], { duration: 1300 });
    return spark;
  });
}

/**
 * @param {import("../../game.js").Game} game
 * @param {Element} board A player's place in it has `data-seat`.
 * @param {() => Element} place Where the headline goes.
 */
export function beats(game, board, place) {
  /**
   * Call this once the board shows the state. `words` is what the move's own sentences leave out,
   * for a screen reader.
   * @param {import("../news/news.js").Move} move @param {State} state
   * @returns {{words?: string, finished?: Promise<void>}}
   */
  function show(move, state) {
    const { seats, you } = state;
    const [beat, standing] = [game.beat?.(state), standingOf(game, state)];
    const ahead = newLeader(standing, move.changes);
    if (!beat && ahead === undefined) return {};
    const name = (/** @type {number} */ seat) => shortName(seats[seat].name);
    const words =
      ahead === undefined
        ? ""
        : t(ahead === you ? "beat.you_lead" : "beat.lead", { name: name(ahead) });

    const changes = beat?.coming ?? move.changes;
    const cost = Math.max(0, ...changes.map(Math.abs));
    const size = Math.max(
      words ? LEAD_SIZE : 0,
      beat ? Math.min(1, Math.sqrt(cost / beat.huge)) : 0,
    );
    const duration = SHORTEST_MS + (LONGEST_MS - SHORTEST_MS) * size;
    /** @param {number} seat */
    function tone(seat) {
      const gain = (changes[seat] ?? 0) * (standing.fewest ? -1 : 1);
      return gain < 0 ? "bad" : gain > 0 ? "good" : "plain";
    }

    /** @param {number} seat */
    function score(seat) {
      const total = h("span", "beat-total");
      const to = standing.totals[seat] + (beat?.coming?.[seat] ?? 0);
      countUp(total, to - changes[seat], to, { duration: duration / 2 });
      const who = [chip(standing.colours?.[seat] ?? seats[seat].colour), h("bdi", {}, name(seat))];
      return h("p", { "data-tone": tone(seat) }, who, h("b", {}, signed(changes[seat])), total);
    }

    const moved = [...seats.keys()].filter((seat) => changes[seat]);
    moved.sort(
      (a, b) =>
        Number(b === you) - Number(a === you) || Math.abs(changes[b]) - Math.abs(changes[a]),
    );
    const lead = words && h("small", {}, icon("crown"), h("span", {}, words));
    const title = h("div", "beat-title", beat && h("strong", {}, beat.title), lead);
    const band = h(
      "div",
      { class: "beat", "data-sound": beat?.sound ?? "lead", style: { "--size": size } },
      sparks(size),
      title,
      h("div", "beat-scores", moved.slice(0, 2).map(score)),
    );
    place().querySelector(".beat")?.remove();
    place().append(band);
    for (const seat of new Set([...moved, beat?.seat ?? ahead])) {
      const own = board.querySelector(`[data-seat="${seat}"]`);
      if (own) outline(own, tone(seat ?? -1), size, duration);
    }
    if (beat) play(beat.sound, 0, 0.7 + 0.5 * size);
    if (words) play("lead", beat ? 500 : 150);

    const swell = 1.08 + 0.25 * size;
    const bounce = [0.5, swell, 0.97, 1].map((scale) => ({ transform: `scale(${scale})` }));
    if (!calm()) animate(title, bounce, { duration: 600 });
    return { words, finished: showFor(band, duration, [{ opacity: 0 }, { opacity: 1 }]) };
  }
  return { show };
}
