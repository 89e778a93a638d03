/** While the rows scroll, a line under them names those that are not wholly in sight. */

import { h, keyed, set, write } from "../shell/dom.js";
import { icon } from "../shell/lib/icons.js";
import { symbol } from "../shell/lib/seats.js";

/** The line's height. */
export const LINE_PX = 24;
/** A row that has lost no more than this can still be read. */
const SLACK_PX = 6;

/** @param {HTMLElement} rows The element that scrolls. */
export function outOfSight(rows) {
  // A keyboard or a screen reader goes through every row, and scrolls as it goes.
  const style = { height: `${LINE_PX}px` };
  const element = h("div", { class: "ar-unseen", "aria-hidden": true, hidden: true, style });

  /** The pixels by which a part is cut at the top and at the bottom. @param {Element} part */
  function cut(part) {
    const [box, { top }] = [part.getBoundingClientRect(), rows.getBoundingClientRect()];
    const pinned = rows.matches("[data-pinned]") ? rows.querySelector("[data-own]") : null;
    const cover = pinned?.contains(part) ? undefined : pinned?.getBoundingClientRect();
    const bottom = cover && box.right > cover.left ? cover.top : top + rows.clientHeight;
    return { above: top - box.top, below: box.bottom - bottom };
  }
  /** @param {Element} part */
  const isCut = (part) => Math.max(...Object.values(cut(part))) > SLACK_PX;
  /** @param {Element} row */
  const cutTarget = (row) => [...row.querySelectorAll("[data-lit]")].find(isCut);

  /** @param {HTMLElement} row */
  function label(row) {
    const { colour = "" } = row.dataset;
    const onclick = () => (cutTarget(row) ?? row).scrollIntoView({ block: "nearest" });
    return h("span", { "data-colour": colour, onclick }, icon("down"), symbol(colour), h("bdi"));
  }

  function show() {
    element.hidden = !rows.matches("[data-scrolls]");
    const all = /** @type {HTMLElement[]} */ ([...rows.children]);
    keyed(
      element,
      element.hidden ? [] : all.filter(isCut),
      (row) => row.dataset.colour ?? "",
      label,
      (made, row) => {
        const { above, below } = cut(row);
        set(made, { "data-above": above > below, "data-target": !!cutTarget(row) });
        write(made.children[2], row.querySelector(".badge bdi")?.textContent ?? "");
      },
    );
  }
  rows.addEventListener("scroll", show);
  return { element, show };
}
