/** The rows: one rack of stacks for each player, in the order of play, with mine next to my hand. */

import { h, keyed, set, svg, write } from "../shell/dom.js";
import { pop, slide } from "../shell/lib/motion.js";
import { colourName, seatBadge, symbol } from "../shell/lib/seats.js";
import { number } from "../shell/words.js";
import { dress, glyph, picture, stackName, stackPicture } from "./cards.js";
import { t } from "./view.js";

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
  set(button, { "data-lit": lit, "data-picked": picked, disabled: !lit && !picked });
}

/** @param {string} colour @param {Spot} spot */
function rack(colour, spot) {
  const badge = seatBadge();
  const [you, held, owed] = [h("span", "ar-you", t("row.you")), h("span"), h("span")];
  const [total, sum, score] = [h("span", "ar-total"), h("span", "ar-sum"), h("b", "ar-score")];
  const extra = h("span", "ar-count", glyph("stop"), owed);
  const caption = h("span", "ar-caption");
  const button = spot(`row:${colour}`, "ar-row-button", caption);
  const marker = symbol(colour);
  const stacks = h("ul", "ar-stacks");
  const head = h(
    "div",
    { class: "ar-head", "aria-hidden": true },
    [badge.element, you, svg("0 0 24 24", ARROW, "icon")],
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

  /** @param {Row} row @param {State} state @param {Aim} aim */
  function show(row, state, aim) {
    const table = state.view.public;
    const { owner } = row;
    const turns = table.owed.filter((seat) => seat === owner).length;
    const playing = table.phase !== "scores" && owner === (table.mover ?? table.active);
    const carried = table.round > 1 && table.phase !== "scores";
    badge.show(state.seats[owner], colour);
    you.hidden = owner !== state.you;
    extra.hidden = !turns;
    write(held, table.hands[owner]);
    write(owed, `+${turns}`);
    write(total, carried ? t("row.total", { total: state.scores[owner] }) : "");
    write(sum, row.factor > 1 ? `${number(row.points)} × ${row.factor} =` : "");
    if (state.events.length && score.textContent !== number(row.score)) pop(score);
    write(score, number(row.score));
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
      t("row.cards", { count: table.hands[owner] }),
      playing && t("row.playing"),
      turns && t("row.owed", { count: turns }),
    ];
    set(button, { "aria-label": label.filter(Boolean).join(", "), "data-picked": picked });
    set(button, { "data-lit": !!route, disabled: aim.active && !route && !picked });
    keyed(
      stacks,
      row.stacks,
      (stack) => `${table.round}/${stack.id}`,
      (stack) => h("li", {}, spot(`stack:${stack.id}`, "ar-stack")),
      (item, stack) => showStack(item, stack, aim),
    );
  }
  return Object.assign(element, { show });
}

/** @param {Spot} spot */
export function rows(spot) {
  const element = h("section", { class: "ar-rows", "aria-label": t("row.all") });

  /** @param {State} state @param {Aim} aim */
  function show(state, aim) {
    const { rows: all, direction } = state.view.public;
    const place = (/** @type {Row} */ row) =>
      (row.owner - (state.you ?? -1) - 1 + all.length) % all.length;
    const arrange = () =>
      keyed(
        element,
        [...all].sort((a, b) => place(a) - place(b)),
        (row) => row.colour,
        (row) => rack(row.colour, spot),
        (made, row) => made.show(row, state, aim),
      );
    set(element, { "data-reversed": direction < 0 });
    const swapped = state.events.some(({ kind }) => kind === "changed_chairs");
    if (swapped) slide(element.children, arrange, { duration: 700 });
    else arrange();
  }
  return { element, show };
}
