/**
 * The line of rainbow cards. Its buttons are places, not cards: they never move or change order,
 * and a face is in the page only while it is up. So between turns all seven are alike (R18).
 */

import { fill, h, set, svg, write } from "../shell/dom.js";
import { animate, calm } from "../shell/lib/motion.js";
import { play } from "../shell/lib/sound.js";
import { onPress } from "../shell/press.js";
import { cloud, stroke } from "./art.js";
import { BACK, hueName, picture, rainbowFace } from "./cards.js";
import { letter, t } from "./view.js";

/** @typedef {import("./view.js").State} State */

const FLIP_MS = 220;
/** However late a reveal arrives, it gets this fraction of its time. */
const LEAST_SHARE = 0.6;

/** @type {Record<string, string>} */
const SIGNS = {
  picked: "M12 6v12m-5-5 5 5 5-5",
  bluffed: "M8.5 9a3.5 3.5 0 1 1 5.5 3c-1.5 1-2 1.5-2 2.5m0 4v.1",
  right: "m6 13 4 4 8-9",
  wrong: "m7 7 10 10m0-10L7 17",
  swapped: "M5 9h14l-4-4m4 10H5l4 4",
  shuffled: "M4 8h4l8 8h4M4 16h4l8-8h4",
};

/** @param {number} index @param {number} count */
function place(index, count) {
  const front = h("span", "rb-front");
  const card = h("span", "rb-flip", picture(BACK), front);
  const mover = h("span", "rb-mover", card);
  const sign = h("span", "rb-sign");
  const spoken = h("span", "sr-only");
  const drop = ((2 * index) / (count - 1) - 1) ** 2;
  const element = h(
    "button",
    {
      class: "rb-place",
      "aria-keyshortcuts": letter(index).toLowerCase(),
      style: { "--drop": drop },
    },
    spoken,
    mover,
    sign,
    h(
      "span",
      "rb-letter",
      svg("0 0 100 54", cloud("currentColor")),
      h("b", { "aria-hidden": true }, letter(index)),
    ),
  );
  /** @type {string | null} */
  let colour = null;
  let marked = "";
  let [wiping, hiding, seenBy] = [0, 0, 0];

  function name() {
    const what = colour ? hueName(colour) : t("line.down");
    const note = marked && `, ${t(`line.${marked}`)}`;
    write(spoken, `${t("line.place", { place: letter(index) })}, ${what}${note}`);
  }
  /** @param {string | null} to */
  function turn(to) {
    if (to === colour) return;
    colour = to;
    clearTimeout(wiping);
    if (to) fill(front, picture(rainbowFace(to)));
    else wiping = setTimeout(() => fill(front), calm() ? 0 : FLIP_MS);
    set(element, { "data-up": !!to });
    name();
  }
  /** @param {number} time */
  function hideAt(time) {
    clearTimeout(hiding);
    const delay = time - performance.now();
    if (delay > 0) hiding = setTimeout(() => turn(null), delay);
    else turn(null);
  }
  /** Face up until `until`, and at least until `least`. @param {string} to @param {number} least @param {number} until */
  function flash(to, least, until) {
    seenBy = least;
    if (until > performance.now()) turn(to);
    hideAt(until);
  }
  /** @param {string} as */
  function mark(as) {
    if (as !== marked)
      fill(sign, as ? svg("0 0 24 24", stroke("currentColor", 3, SIGNS[as])) : null);
    marked = as;
    set(element, { "data-mark": as || null });
    name();
  }
  return { element, mover, turn, flash, hideOnceSeen: () => hideAt(seenBy), mark };
}

/** @param {State["view"]["public"]} view @param {number} index @param {number | null} picked */
function markOf(view, index, picked) {
  if (view.phase === "shuffle") return "shuffled";
  if (index === view.swapped_with) return "swapped";
  if (index !== view.place) return index === picked ? "picked" : "";
  if (view.phase === "challenge") return "bluffed";
  if (view.phase === "reveal") return view.right ? "right" : "wrong";
  return view.phase === "swap" ? "swapped" : "picked";
}

/**
 * @template Meaning
 * @param {boolean} replay
 * @param {(place: number) => Meaning | null} meaning
 * @param {(meant: Meaning) => void} then
 */
export function line(replay, meaning, then) {
  const element = h("div", { class: "rb-line", role: "group", "aria-label": t("line.name") });
  /** @type {ReturnType<typeof place>[]} */
  let places = [];
  /** The phase last shown, so that a second frame about a reveal cannot begin it again. */
  let revealed = "";
  let seenBy = 0;

  /**
   * The page times a reveal itself, so a frame that is late or lost changes little.
   * @param {State} state
   */
  function showFaces({ view, timer, events, received = performance.now() }) {
    const { round, turn, phase, line: colours } = view.public;
    const reveal = `${round} ${turn} ${phase}`;
    if (!replay && reveal === revealed) return;
    revealed = reveal;
    // Without events this is a reload or a reconnection, which gets only the time that is left.
    const least = received + (events.length ? (timer?.total_ms ?? 0) * LEAST_SHARE : 0);
    const until = Math.max(least, received + (timer?.left_ms ?? 0));
    for (const [index, each] of places.entries()) {
      const colour = view.face_up?.line[index] ?? colours[index];
      if (replay) each.turn(colour);
      else if (colour) each.flash(colour, least, until);
      else each.hideOnceSeen();
    }
    if (!replay && colours.some(Boolean)) seenBy = least;
  }

  /** @param {State} state @param {number | null} picked @param {(place: number) => boolean} open */
  function show(state, picked, open) {
    const view = state.view.public;
    if (!places.length) {
      places = view.line.map((_, index) => place(index, view.line.length));
      for (const [index, each] of places.entries()) {
        onPress(each.element, () => meaning(index), then);
      }
      fill(
        element,
        places.map((each) => each.element),
      );
    }
    for (const [index, each] of places.entries()) {
      set(each.element, { "aria-disabled": !open(index) });
      each.mark(markOf(view, index, picked));
    }
    showFaces(state);
  }

  /** @param {(index: number) => Keyframe[] | null} path @param {number} duration */
  function move(path, duration) {
    // A card that is still being looked at is turned down first.
    const delay = Math.max(0, seenBy - performance.now());
    play("swap", delay);
    if (calm()) return;
    for (const [index, each] of places.entries()) {
      const frames = path(index);
      if (frames) animate(each.mover, frames, { duration, delay, easing: "ease-in-out" });
    }
  }
  /** @param {number} from @param {number} to */
  function gap(from, to) {
    const [start, end] = [from, to].map((index) => places[index].element.getBoundingClientRect());
    return [end.x - start.x, end.y - start.y];
  }

  /**
   * One card goes over and the other under, slowly. Each mover starts at the other's place and
   * comes home, so a face that a replay shows travels the right way.
   * @param {number[]} pair @param {number} duration
   */
  function swap(pair, duration) {
    move((index) => {
      if (!pair.includes(index)) return null;
      const over = index === pair[1];
      const [x, y] = gap(index, pair[over ? 0 : 1]);
      const lift = (over ? -0.75 : 0.45) * places[index].mover.offsetHeight;
      return Array.from({ length: 13 }, (_, step) => {
        const [left, high] = [1 - step / 12, Math.sin((Math.PI * step) / 12)];
        const translate = `${x * left}px ${y * left + lift * high}px`;
        return { translate, scale: 1 + high / 6, zIndex: over ? 3 : 2 };
      });
    }, duration);
  }

  /** All into one heap and out again: there is nothing to follow. @param {number} duration */
  function shuffle(duration) {
    move((index) => {
      const [x, y] = gap(index, places.length >> 1);
      const heaped = [1, -1, 1, -1].map((way) => ({
        translate: `${x}px ${y}px`,
        rotate: `${way * (index - 3) * 7}deg`,
      }));
      const home = { translate: "0 0", rotate: "0deg" };
      return [home, ...heaped, home];
    }, duration);
  }

  return { element, show, swap, shuffle };
}
