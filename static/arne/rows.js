/** The rows: one rack of stacks for each player, in the order of play, with mine next to my hand. */

import { leaders } from "../shell/board/standing.js";
import { h, keyed, set, svg, write } from "../shell/dom.js";
import { icon } from "../shell/lib/icons.js";
import { pop, showPoints, slide } from "../shell/lib/motion.js";
import { colourName, seatBadge, symbol } from "../shell/lib/seats.js";
import { isKept, mustHoldStill } from "../shell/press.js";
import { number } from "../shell/words.js";
import { dress, glyph, picture, stackName, stackPicture } from "./cards.js";
import { standing, t } from "./view.js";

/**
 * @typedef {import("./view.js").State} State
 * @typedef {import("./view.js").Row} Row
 * @typedef {import("./aim.js").Aim} Aim
 * @typedef {import("./board.js").Spot} Spot
 */

const ARROW = '<path d="M12 4v16m-7-7 7 7 7-7"/>';

/** @param {HTMLElement} item @param {import("./view.js").Stack} stack @param {Aim} aim */
function showStack(item, stack, aim) {
  const button = /** @type {HTMLElement} */ (item.firstChild);
  const pick = `stack:${stack.id}`;
  const [lit, picked] = [aim.next(pick).length > 0, aim.picks.includes(pick)];
  dress(button, stackName(stack), () => [stackPicture(stack)]);
  const disabled = !lit && !picked && !isKept(button);
  set(button, { "data-lit": lit, "data-picked": picked, disabled });
}

/**
 * While a row is held still, a stack that leaves it leaves a gap, and none changes its width.
 * @param {HTMLElement} stacks @param {boolean} still @param {boolean} changing
 */
function holdStill(stacks, still, changing) {
  set(stacks, { "data-still": still });
  if (still && !changing) return;
  const items = /** @type {HTMLElement[]} */ ([...stacks.children]);
  const widths = items.map((item) => (still ? `${item.getBoundingClientRect().width}px` : ""));
  for (const [at, item] of items.entries()) {
    set(item, { style: { "min-width": widths[at], "max-width": widths[at] } });
  }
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
    [badge.element, you, crown, svg("0 0 24 24", ARROW, "icon")],
    h("span", { class: "ar-count", "data-hand": true }, picture(), held),
    [extra, total, sum, score],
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
    const disabled = aim.active && !route && !picked && !isKept(button);
    set(button, { "data-lit": !!route, disabled });
    holdStill(stacks, still, state.events.length > 0);
    keyed(
      stacks,
      row.stacks,
      (stack) => `${table.round}/${stack.id}`,
      (stack) => h("li", {}, spot(`stack:${stack.id}`, "ar-stack")),
      (item, stack) => showStack(item, stack, aim),
    );
    for (const gone of stacks.querySelectorAll("[data-gone] > *")) gone.removeAttribute("data-lit");
    const targets = stacks.querySelectorAll(":enabled").length;
    set(stacks, {
      style: { "--targets": targets || 1, "--others": stacks.children.length - targets },
    });
  }
  return Object.assign(element, { show });
}

/** @param {Spot} spot */
export function rows(spot) {
  const element = h("section", { class: "ar-rows", "aria-label": t("row.all") });
  /** The rows' colours, from the top. @type {string[]} */
  let order = [];

  /** @param {State} state @param {Aim} aim @param {boolean} still Whether no stack may move. */
  function show(state, aim, still) {
    const { rows: all, direction } = state.view.public;
    const place = (/** @type {Row} */ row) =>
      (row.owner - (state.you ?? -1) - 1 + all.length) % all.length;
    const due = [...all].sort((a, b) => place(a) - place(b)).map((row) => row.colour);
    const swapping = order.length > 0 && !mustHoldStill() && `${due}` !== `${order}`;
    if (swapping || !order.length) order = due;
    const arrange = () =>
      keyed(
        element,
        order.flatMap((colour) => all.filter((row) => row.colour === colour)),
        (row) => row.colour,
        (row) => rack(row.colour, spot),
        (made, row) => made.show(row, state, aim, still),
      );
    set(element, { "data-reversed": direction < 0 });
    if (swapping) slide(element.children, arrange, { duration: 700 });
    else arrange();
  }
  return { element, show };
}
