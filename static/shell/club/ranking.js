/** A ranking and its podium, for a tournament or a season. */

import { h } from "../dom.js";
import { icon } from "../lib/icons.js";
import { list, number, t } from "../words.js";

/** @typedef {import("./facts.js").Line} Line */

/** A step of the podium names at most this many of those who share it. */
const NAMES_ON_A_STEP = 3;

/** @param {Line[]} lines @param {(number | null)[]} [own] The members to mark as this viewer. */
export const rankingList = (lines, own = []) =>
  h(
    "ol",
    "ranking",
    lines.map(({ member, name, rank, figure, note }) =>
      h(
        "li",
        { "aria-current": own.includes(member) },
        rank !== null && h("span", "rank", number(rank)),
        h("span", "ranked", h("bdi", {}, name), note && h("small", {}, note)),
        h("b", {}, figure),
      ),
    ),
  );

/** @param {string[]} names */
export const championsNamed = (names) =>
  t("club.champions", { names: list(names), count: names.length });

/**
 * Says who won. A champion is spoken to, unless they share their screen with others.
 * @param {Line[]} lines @param {(number | null)[]} [own] The members who play on this device.
 */
export function championText(lines, own = []) {
  const champions = lines.filter(({ rank }) => rank === 1);
  const others = champions.filter(({ member }) => own.length !== 1 || member !== own[0]);
  const names = others.map(({ name }) => name);
  if (others.length === champions.length) return championsNamed(names);
  return names.length ? t("club.you_share", { names: list(names) }) : t("club.you_champion");
}

/** @param {Line[]} lines */
export function podium(lines) {
  const steps = [1, 2, 3].map((rank) => {
    const on = lines.filter((line) => line.rank === rank);
    const others = on.length - NAMES_ON_A_STEP;
    return (
      on.length > 0 &&
      h(
        "li",
        { "data-rank": rank },
        rank === 1 && icon("crown"),
        on.slice(0, NAMES_ON_A_STEP).map(({ name }) => h("bdi", {}, name)),
        others > 0 && h("span", {}, `+${others}`),
        h("div", "step", h("b", {}, number(rank)), h("small", {}, on[0].figure)),
      )
    );
  });
  return h("ol", { class: "club-podium", "aria-label": t("club.podium") }, steps);
}
