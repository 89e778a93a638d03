/** How large the rows' cards can be. A long row wraps first, and only then do the cards shrink. */

/**
 * Lengths are in pixels.
 * @typedef {object} Fit
 * @property {number} columns How many rows lie side by side.
 * @property {boolean} beside Whether a row's name and score are beside its cards, or above them.
 * @property {number} head The width that they take beside the cards, or their height above.
 * @property {number} text Their font size.
 * @property {number} slot The width of a card with its margin.
 * @property {number} rim The margin around a row's cards, and half the gap between rows.
 * @property {number} across How many cards fit on a line.
 * @property {number[]} heights One for each line of rows.
 * @property {number} height All of them together.
 *
 * @typedef {Pick<Fit, "columns" | "beside">} Shape
 */

/** A card's height, for a width of 1. */
const TALL = 1.4;
/** The narrowest card whose value and marks can be read. It is as high as a finger needs. */
const NARROWEST_REM = 2;
/** Even an empty row has room for this many, so that the first turns resize nothing. */
const FEWEST_SLOTS = 4;
/** Every row has room for this many, on a screen where the cards are then still of ample width. */
const PLANNED_SLOTS = 9;
const AMPLE_REM = 3;

/**
 * @param {number[]} counts @param {number} width @param {number} rem @param {number} print
 * @param {number} slot @param {number} columns @param {boolean} beside
 * @returns {Fit}
 */
function arrange(counts, width, rem, print, slot, columns, beside) {
  const text = Math.max(print, Math.min(slot * 0.3, width / columns / 22));
  const rim = Math.max(0, slot - NARROWEST_REM * rem) / 12;
  const head = text * (beside ? 7.4 : 1.8);
  const room = (width - (columns - 1) * (2 * rim + 2)) / columns - 2 * rim - (beside ? head : 0);
  const across = Math.max(1, Math.floor(room / slot));
  const heights = Array.from({ length: Math.ceil(counts.length / columns) }, (_, line) => {
    const most = Math.max(1, ...counts.slice(line * columns, (line + 1) * columns));
    return Math.ceil(most / across) * slot * TALL + 2 * rim + (beside ? 0 : head);
  });
  const height = heights.reduce((sum, each) => sum + each + 2 * rim + 2, -2 * rim - 2);
  return { columns, beside, head, text, slot, rim, across, heights, height };
}

/**
 * The layout with the largest cards that needs no scrolling, or else the one that needs the least.
 * A large screen is laid out for long rows from the first turn, so that nothing moves as they fill.
 * @param {number[]} counts The number of stacks in each row.
 * @param {number} width @param {number} height @param {number} rem
 * @param {Fit} [last] The layout on this screen so far. It stays while the rows fit in it.
 */
export function fitRows(counts, width, height, rem, last) {
  const narrowest = NARROWEST_REM * rem;
  // The smallest print grows with the screen, since a large one is read from further away.
  const print = Math.max(0.75 * rem, Math.min(width / 44, height / 22));
  const anyShape = [1, 2, 3]
    .filter((columns) => columns === 1 || width / columns >= 21 * print)
    .flatMap((columns) => [false, true].map((beside) => ({ columns, beside })));
  /** @param {number[]} slots @param {number} slot @param {Shape[]} shapes */
  const layouts = (slots, slot, shapes) =>
    shapes.map(({ columns, beside }) => arrange(slots, width, rem, print, slot, columns, beside));
  /** @param {number[]} slots @param {Shape[]} shapes @param {number} least The narrowest slot. */
  function largest(slots, shapes, least) {
    for (let slot = Math.floor(Math.min(width / FEWEST_SLOTS, height / 4)); slot >= least; slot--) {
      const found = layouts(slots, slot, shapes).find(
        (layout) => layout.height <= height && layout.across >= FEWEST_SLOTS,
      );
      if (found) return found;
    }
  }

  // A free slot lets a card arrive while the rows must hold still.
  const roomy = counts.map((count) => count + 1);
  if (last && last.height <= height) {
    const [needed] = layouts(roomy, last.slot, [last]);
    if (needed.heights.every((each, line) => each <= last.heights[line])) return last;
  }
  const plan = largest(
    counts.map(() => PLANNED_SLOTS),
    anyShape,
    AMPLE_REM * rem,
  );
  const planned = roomy.map((slots) => Math.max(slots, PLANNED_SLOTS));
  return (
    (plan && (largest(planned, [plan], AMPLE_REM * rem) ?? largest(roomy, [plan], narrowest))) ??
    largest(roomy, anyShape, narrowest) ??
    layouts(counts, narrowest, anyShape).sort((one, other) => one.height - other.height)[0]
  );
}
