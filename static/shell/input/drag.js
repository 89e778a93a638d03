/**
 * Dragging a card to its target. A drag is two taps in one gesture: it picks the card as it leaves
 * it, and presses the target as it lifts. So it has a tap's timing, and a tap's protection.
 */

import { h, set } from "../dom.js";

/**
 * @param {HTMLElement} card
 * @param {object} drag
 * @param {() => Element | null} drag.pick Picks the card, and returns the picture that follows the
 *   finger. Null means that the card has nowhere to go.
 * @param {string} drag.targets A selector for the controls on which it can be dropped.
 * @param {() => void} drag.putBack
 */
export function onDrag(card, { pick, targets, putBack }) {
  card.addEventListener("pointerdown", (down) => {
    if (down.button !== 0 || !down.isPrimary || card.hasAttribute("data-kept")) return;
    const ended = new AbortController();
    const box = card.getBoundingClientRect();
    /** @type {HTMLElement | undefined} */
    let carrier;

    /** A finger that slips within the card is still tapping it. @param {PointerEvent} point */
    const onCard = ({ x, y }) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;

    /** @param {PointerEvent} event */
    function move(event) {
      if (event.pointerId !== down.pointerId || (!carrier && onCard(event))) return;
      if (!carrier) {
        const picture = pick();
        if (!picture) return ended.abort();
        const style = { width: `${box.width}px` };
        carrier = h("div", { class: "flying dragged", inert: true, style }, picture);
        document.body.append(carrier);
      }
      set(carrier, { style: { translate: `calc(${event.x}px - 50%) calc(${event.y}px - 60%)` } });
    }

    /** @param {PointerEvent} event */
    function lift(event) {
      if (event.pointerId !== down.pointerId) return;
      ended.abort();
      if (!carrier) return;
      carrier.remove();
      // A mouse that comes back to the card clicks it, which puts it back.
      if (onCard(event) && event.pointerType === "mouse") return;
      const target = document.elementFromPoint(event.x, event.y)?.closest(targets);
      if (event.type === "pointerup" && target instanceof HTMLElement) target.click();
      else putBack();
    }

    const { signal } = ended;
    addEventListener("pointermove", move, { signal });
    addEventListener("pointerup", lift, { signal });
    addEventListener("pointercancel", lift, { signal });
  });
}
