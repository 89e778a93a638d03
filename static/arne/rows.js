/** The rows: one rack of stacks for each player, in the order of play, with mine next to my hand. */

import { leaders } from "../shell/board/standing.js";
import { h, keyed, set, svg, write } from "../shell/dom.js";
import { icon } from "../shell/lib/icons.js";
import { pop, showPoints, slide } from "../shell/lib/motion.js";
import { colourName, seatBadge, symbol } from "../shell/lib/seats.js";
import { isKept, mustHoldStill } from "../shell/press.js";
import { number } from "../shell/words.js";
import { drawNamed, glyph, picture, stackName, stackPicture } from "./cards.js";
import { fitRows } from "./fit.js";
import { LINE_PX, outOfSight } from "./out_of_sight.js";
import { standing, t } from "./view.js";

/**
 * @typedef {import("./view.js").State} State
 * @typedef {import("./view.js").Row} Row
 * @typedef {import("./aim.js").Aim} Aim
 * @typedef {import("./board.js").Spot} Spot
 */

const ARROW = '<path d="M12 4v16m-7-7 7 7 7-7"/>';

/** Lights a stack, or the gap that it has left. @param {HTMLElement} item @param {Aim} aim */
function aimAtStack(item, aim) {
  const button = /** @type {HTMLElement} */ (item.firstChild);
  const [pick, row, gone] = [button.dataset.spot ?? "", item.dataset.row, "gone" in item.dataset];
  const [lit, late] = [aim.next(pick, row).length > 0, !!aim.late(pick, row)];
  const picked = !gone && aim.picks.includes(pick);
  const disabled = !lit && !picked && !late && !isKept(button);
  set(button, { "data-lit": lit, "data-late": late, "data-picked": picked, disabled });
  item.inert = gone && disabled;
}

/** @param {string} colour @param {Spot} spot */
function rack(colour, spot) {
  const badge = seatBadge();
  const [you, held, owed] = [h("span", "ar-you", t("row.you")), h("span"), h("span")];
  const [total, sum, score] = [h("span", "ar-total"), h("span", "ar-sum"), h("b", "ar-score")];
  const extra = h("span", "ar-count", glyph("stop"), owed);
  const crown = h("span", "ar-crown", icon("crown"));
  const caption = h("span", "ar-caption");
  const button = spot(`row:${colour}`, "ar-row-button", caption);
  const marker = symbol(colour);
  const stacks = h("ul", "ar-stacks");
  const head = h(
    "div",
    { class: "ar-head", "aria-hidden": true },
    h("span", "ar-who", badge.element, you, crown, svg("0 0 24 24", ARROW, "icon")),
    h("span", "ar-figures", h("span", { class: "ar-count", "data-hand": true }, picture(), held), [
      extra,
      total,
      sum,
      score,
    ]),
  );
  const element = h(
    "div",
    { class: "ar-row", "data-colour": colour },
    button,
    head,
    marker,
    stacks,
  );

  let shown = { round: 0, score: 0 };

  /** @param {Row} row @param {State} state @param {Aim} aim @param {boolean} still */
  function show(row, state, aim, still) {
    const table = state.view.public;
    const { owner } = row;
    const turns = table.owed.filter((seat) => seat === owner).length;
    const playing = table.phase !== "scores" && owner === (table.mover ?? table.active);
    const carried = table.round > 1 && table.phase !== "scores";
    const match = standing(state);
    crown.hidden = !leaders(match).includes(owner);
    badge.show(state.seats[owner], colour);
    you.hidden = owner !== state.you;
    extra.hidden = !turns;
    write(held, table.hands[owner]);
    write(owed, `+${turns}`);
    write(total, carried ? t("row.total", { total: match.totals[owner] }) : "");
    write(sum, row.factor > 1 ? `${number(row.points)} × ${row.factor} =` : "");
    write(score, number(row.score));
    const change = state.events.length && shown.round === table.round ? row.score - shown.score : 0;
    shown = { round: table.round, score: row.score };
    if (change) {
      showPoints(score, change, change > 0 !== match.fewest);
      pop(score);
    }
    set(element, { "data-own": owner === state.you });
    set(element, { "data-seat": owner, "data-playing": playing });

    const pick = `row:${colour}`;
    const [route] = aim.next(pick);
    const picked = aim.picks.includes(pick);
    write(caption, route ? t(`target.${route.action.kind}`) : "");
    const label = [
      caption.textContent,
      state.seats[owner].name,
      owner === state.you && t("row.you"),
      colourName(colour),
      t("row.points", { count: row.score }),
      total.textContent,
      !crown.hidden && t("row.leads"),
      t("row.cards", { count: table.hands[owner] }),
      playing && t("row.playing"),
      turns && t("row.owed", { count: turns }),
    ];
    set(button, { "aria-label": label.filter(Boolean).join(", "), "data-picked": picked });
    const late = !!aim.late(pick);
    const disabled = aim.active && !route && !picked && !late && !isKept(button);
    set(button, { "data-lit": !!route, "data-late": late, disabled });
    // While the rows hold still, a stack that leaves one leaves a gap.
    set(stacks, { "data-still": still });
    const items = keyed(
      stacks,
      row.stacks,
      (stack) => `${table.round}/${stack.id}`,
      ({ id }) => {
        // Cards are laid by hand, so no two lie quite alike.
        const style = { "--tilt": `${((id * 7) % 5) - 2}deg` };
        return h("li", { "data-row": colour, style }, spot(`stack:${id}`, "ar-stack"));
      },
    );
    for (const [at, stack] of row.stacks.entries()) {
      drawNamed(items[at].children[0], stackName(stack), () => [stackPicture(stack)]);
    }
    for (const item of stacks.querySelectorAll("li")) aimAtStack(item, aim);
  }
  return Object.assign(element, { show });
}

/** @param {Spot} spot */
export function rows(spot) {
  const element = h("section", { class: "ar-rows", "aria-label": t("row.all") });
  /** The rows' colours, from the top. @type {string[]} */
  let order = [];

  const unseen = outOfSight(element);
  let [round, across] = [0, 0];
  /** The layout, and the round and the screen that it is for. @type {{key: string, layout: import("./fit.js").Fit} | undefined} */
  let last;
  /** @type {number[]} */
  let fitted = [];
  const counts = () => [...element.querySelectorAll(".ar-stacks")].map((ul) => ul.children.length);

  function fit() {
    if (!order.length || !element.offsetHeight) return;
    const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
    const { offsetWidth, offsetHeight } = element;
    fitted = counts();
    const key = `${[round, offsetWidth, offsetHeight, rem]}`;
    const kept = last?.key === key ? last.layout : undefined;
    last = { key, layout: fitRows(fitted, offsetWidth, offsetHeight, rem, kept) };
    const { columns, beside, heights, height, ...sizes } = last.layout;
    const scrolls = height > offsetHeight + 1;
    across = sizes.across;
    set(element, {
      "data-beside": beside,
      "data-columns": columns,
      "data-scrolls": scrolls,
      // My row stays in sight while the others scroll, unless it would leave them no room.
      "data-pinned": scrolls && offsetHeight - LINE_PX - heights[heights.length - 1] >= 3 * rem,
      style: {
        "--columns": columns,
        "--across": across,
        "--heights": heights.map((each) => `minmax(${each}px, ${each}fr)`).join(" "),
        "--own": `${heights.at(-1)}px`,
        "--unseen": `${LINE_PX}px`,
        "--head": `${sizes.head}px`,
        "--text": `${sizes.text}px`,
        "--slot": `${sizes.slot}px`,
        "--rim": `${sizes.rim}px`,
      },
    });
  }
  const resized = new ResizeObserver(() => {
    fit();
    unseen.show();
  });
  resized.observe(element, { box: "border-box" });

  /** Whether a row has grown by a line that it has no room for. */
  const overflowing = () =>
    counts().some((count, at) => Math.ceil(count / across) > Math.ceil((fitted[at] + 1) / across));

  /** @param {State} state @param {Aim} aim @param {boolean} picked Whether a card stays picked. */
  function show(state, aim, picked) {
    const { rows: all, direction } = state.view.public;
    const sameRound = round === state.view.public.round;
    round = state.view.public.round;
    const held = sameRound && state.you !== null && mustHoldStill();
    const still = held || (sameRound && picked && !overflowing());
    const place = (/** @type {Row} */ row) =>
      (row.owner - (state.you ?? -1) - 1 + all.length) % all.length;
    const due = [...all].sort((a, b) => place(a) - place(b)).map((row) => row.colour);
    const swapping = order.length > 0 && !still && `${due}` !== `${order}`;
    if (swapping || !order.length) order = due;
    function arrange() {
      keyed(
        element,
        order.flatMap((colour) => all.filter((row) => row.colour === colour)),
        (row) => row.colour,
        (row) => rack(row.colour, spot),
        (made, row) => made.show(row, state, aim, still),
      );
      if (!still) fit();
      unseen.show();
    }
    set(element, { "data-reversed": direction < 0 });
    if (swapping) slide(element.children, arrange, { duration: 700 }).then(unseen.show);
    else arrange();
  }

  /** Scrolls to a target of the picked card, if none is in sight. */
  function showTarget() {
    const targets = [...element.querySelectorAll("[data-lit], [data-late]")];
    const inSight = targets.some((target) => {
      const { x, y, width, height } = target.getBoundingClientRect();
      return target.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    });
    if (!inSight) targets[0]?.scrollIntoView({ block: "nearest" });
  }
  return { element, unseen: unseen.element, show, showTarget, close: () => resized.disconnect() };
}
