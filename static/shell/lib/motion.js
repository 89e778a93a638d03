/**
 * Animations. They never delay play: the page already shows the new state, and they only show what
 * changed. With reduced motion, the places involved are outlined instead. No promise here rejects.
 */

import { h, set, write } from "../dom.js";
import { number, signed } from "../words.js";

/** @typedef {{duration?: number, delay?: number}} Timing */

const EASE = "cubic-bezier(0.3, 0.7, 0.2, 1)";

/** Whether the device asks for reduced motion. */
export const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {Element} element @param {Keyframe[]} frames @param {KeyframeAnimationOptions} options */
export const animate = (element, frames, options) =>
  element.animate(frames, { easing: EASE, ...options }).finished.then(
    () => {},
    () => {},
  );

/** Outlines a place for a moment. @param {Element} element @param {Timing} [timing] */
export function mark(element, { duration = 1200, delay = 0 } = {}) {
  const lit = { outline: "3px solid #fff", outlineOffset: "2px" };
  return animate(element, [lit, lit], { duration, delay });
}

/** A small jump, for a number that changed. @param {Element} element @param {Timing} [timing] */
export function pop(element, { duration = 400, delay = 0 } = {}) {
  if (calm()) return Promise.resolve();
  return animate(element, [{ scale: 1 }, { scale: 1.25 }, { scale: 1 }], { duration, delay });
}

const COUNT_STEPS = 20;

/**
 * Counts a number up, or down, to its new value.
 * @param {Element} element @param {number} from @param {number} to @param {{duration: number}} timing
 */
export function countUp(element, from, to, { duration }) {
  let left = calm() ? 0 : COUNT_STEPS;
  (function step() {
    write(element, number(Math.round(to + (from - to) * (left / COUNT_STEPS) ** 2)));
    if (left--) setTimeout(step, duration / COUNT_STEPS);
  })();
}

const TRAVEL_PX = 36;

/** What `showPoints` last put beside each score. @type {WeakMap<Element, Element>} */
const tags = new WeakMap();

/**
 * Shows points arriving at a score, or leaving it.
 * @param {Element} score @param {number} change @param {boolean} [good] Whether the change is good
 *   for that player.
 */
export async function showPoints(score, change, good = change > 0) {
  // Measuring a board that is half drawn would make the browser lay it out once more.
  await Promise.resolve();
  const { left, top, height } = score.getBoundingClientRect();
  if (!change || !height) return;
  const style = { left: `${left - 4}px`, top: `${top + height / 2}px` };
  const tag = h("span", { class: "points", "data-good": good, "aria-hidden": true, style });
  tag.append(signed(change));
  tags.get(score)?.remove();
  tags.set(score, tag);
  document.body.append(tag);
  // Where the score is near the screen's edge, the points go above it, so that their sign shows.
  const cramped = left < tag.offsetWidth + TRAVEL_PX + 4;
  if (cramped)
    set(tag, { style: { left: `${tag.offsetWidth + 4}px`, top: `${top - height / 2}px` } });
  const near = { translate: "-100% -50%" };
  const far = { translate: `calc(-100% - ${TRAVEL_PX}px) -50%` };
  const [start, end] = calm() || cramped ? [near, near] : change > 0 ? [far, near] : [near, far];
  const frames = [start, { ...end, opacity: 1, offset: 0.85 }, { ...end, opacity: 0 }];
  await animate(tag, frames, { duration: 2200, easing: "ease-out" });
  tag.remove();
}

/**
 * Sends `ghost`, a throwaway element, from one place to another, above the page and out of reach
 * of fingers. It is as wide as the narrower place, unless `width` says otherwise.
 * @param {Element} ghost
 * @param {Element | DOMRect} from
 * @param {Element | DOMRect} to
 * @param {Timing & {width?: number}} [options]
 */
export async function fly(ghost, from, to, { duration = 450, delay = 0, width } = {}) {
  if (calm()) {
    await Promise.all([from, to].map((at) => at instanceof Element && mark(at, { delay })));
    return;
  }
  const boxes = [from, to].map((at) => (at instanceof Element ? at.getBoundingClientRect() : at));
  const style = { width: `${width ?? Math.min(boxes[0].width, boxes[1].width)}px` };
  const carrier = h("div", { class: "flying", "aria-hidden": true, inert: true, style }, ghost);
  document.body.append(carrier);
  const [start, end] = boxes.map((box) => ({
    translate: `calc(${box.x + box.width / 2}px - 50%) calc(${box.y + box.height / 2}px - 50%)`,
    opacity: 1,
  }));
  await animate(carrier, [start, end], { duration, delay });
  carrier.remove();
}

/**
 * Runs `change`, then slides each of `elements` from where it was to where it now is.
 * @param {Iterable<Element>} elements @param {() => void} change @param {Timing} [timing]
 */
export function slide(elements, change, { duration = 300, delay = 0 } = {}) {
  const before = new Map([...elements].map((each) => [each, each.getBoundingClientRect()]));
  change();
  const moves = [...before].map(([element, was]) => {
    const now = element.getBoundingClientRect();
    if (calm() || !element.isConnected || (was.x === now.x && was.y === now.y)) return null;
    const frames = [{ translate: `${was.x - now.x}px ${was.y - now.y}px` }, { translate: "0 0" }];
    return animate(element, frames, { duration, delay, fill: "backwards" });
  });
  return Promise.all(moves);
}
