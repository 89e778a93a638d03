/** The coach's last word on a match: the mistakes, or that there were none, and the game's notes. */

import { h, write } from "../../shell/dom.js";
import { icon } from "../../shell/lib/icons.js";
import { PATH } from "../../shell/net/api.js";
import { percent, t as shell } from "../../shell/words.js";
import { stateAt, t } from "../states.js";

/**
 * @param {import("./coach.js").Subject} subject
 * @param {import("./coach.js").Analysis} analysis
 * @param {(step: number) => void} open
 */
export function summary({ outline, coach, viewAt, seat, token }, analysis, open) {
  const { decisions, judged, recall, notes } = analysis;
  const end = stateAt(outline, outline.moments.length - 1, seat);
  const values = { name: end.seats[seat].name, count: judged };
  const verdict = decisions.length ? "mistakes" : judged ? "no_mistake" : "no_decision";

  const mistakes = decisions.map(({ version, best, reason, chances }, step) => {
    const state = stateAt(outline, version, seat);
    const odds = chances && { played: percent(chances.played), best: percent(chances.best) };
    const move = h("span", {}, t("coach.count", { step: step + 1, steps: decisions.length }));
    viewAt(version, seat).then(({ view }) => {
      if (view) write(move, t("coach.best", { move: coach.move(best, { ...state, view }) }));
    });
    const why = h("small", {}, coach.remark(reason, state), " ", odds && t("coach.odds", odds));
    const button = { class: "button", onclick: () => open(step) };
    return h("li", {}, h("button", button, h("span", "caption", move, " ", why), icon("play")));
  });

  const memory = recall?.asked && [
    h("b", {}, percent(recall.right / recall.asked)),
    " ",
    coach.remark({ key: "recall", values: { right: recall.right, count: recall.asked } }, end),
  ];
  const replay = `#at=0&from=${seat}${token ? `&share=${token}` : ""}`;
  return [
    h("p", {}, t(`coach.${verdict}`, values)),
    mistakes.length > 0 && h("ol", "coach-mistakes", mistakes),
    !!memory && h("p", "coach-recall", memory),
    ...notes.map((note) => h("p", {}, coach.remark(note, end))),
    h("p", "soft", coach.remark({ key: "about", values: {} }, end)),
    h(
      "div",
      "buttons",
      h("a", { class: "button", href: replay }, shell("sheet.replay")),
      h("a", { class: "button", href: `${PATH}/` }, shell("home.go")),
    ),
  ];
}
