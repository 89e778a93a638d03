/** One mistake: the replay runs up to it and stops, the player chooses again, the coach answers. */

import { MOVES_KEPT } from "../../shell/board/news/moves.js";
import { tableScreen } from "../../shell/board/screen.js";
import { spotlight } from "../../shell/board/spotlight.js";
import { fill, h, set } from "../../shell/dom.js";
import { announce, iconButton, offer } from "../../shell/lib/overlays.js";
import { explain } from "../../shell/lib/problems.js";
import { rest } from "../../shell/press.js";
import { percent, t as shell } from "../../shell/words.js";
import { movesUpTo, stateAt, t } from "../states.js";

/** @typedef {import("./coach.js").Action} Action @typedef {import("../../shell/game.js").BoardState} State */

const LEAD_UP_MS = 1800;
const GO_ON = { kind: "expire" };

/** @param {Action | null} one @param {Action | null} other */
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @param {import("./coach.js").Decision} decision @param {Action | null} chosen */
function verdictOn({ best, as_good, played }, chosen) {
  if ([best, ...as_good].some((good) => same(good, chosen))) return "found";
  return same(played, chosen) ? "same" : "other";
}

/**
 * @param {import("./coach.js").Subject} subject
 * @param {import("./coach.js").Decision[]} decisions
 * @param {number} step
 * @param {(step: number) => void} open
 */
export function retry({ outline, game, coach, viewAt, seat }, decisions, step, open) {
  const decision = decisions[step];
  /** @type {import("../../shell/game.js").Game} */
  const hintless = { ...game, board: (stage) => game.board({ ...stage, hint() {} }) };
  /** @type {import("../../shell/game.js").Stage["goOn"]} */
  const goOn = {
    state: () => (position?.timer?.discreet ? "open" : null),
    say: () => choose(null),
  };
  const screen = tableScreen(outline.record.game, hintless, choose, goOn);
  const light = spotlight(screen.element);
  const [heading, details, buttons] = [h("h2", { tabindex: -1 }), h("div"), h("div", "buttons")];
  const count = h("b", {}, t("coach.count", { step: step + 1, steps: decisions.length }));
  const panel = h("section", { class: "coach-step", "aria-label": t("coach.title") });
  panel.append(heading, details, buttons);
  const element = h("div", "replay", screen.element, panel);
  /** The position of the decision, once the replay has stopped there. @type {State | undefined} */
  let position;
  let shown = -2;
  let alarm = 0;
  let closed = false;

  /** @param {string} stage @param {string} text @param {Parameters<typeof offer>[1]} offers */
  function say(stage, text, offers) {
    set(panel, { "data-stage": stage });
    fill(heading, count, " ", text);
    const focusLost = buttons.contains(document.activeElement);
    offer(buttons, offers);
    if (focusLost || document.activeElement === document.body) heading.focus();
    else announce(text);
  }

  /**
   * The move is not played: the position stays, so that the better move can be shown on it.
   * @param {Action | null} action @returns {Promise<import("../../shell/game.js").Answer>}
   */
  async function choose(action) {
    answer(verdictOn(decision, action));
    return { type: "refused", code: "not_played" };
  }

  /** @param {number[]} versions The last is the decision's own. */
  async function play([version, ...later]) {
    const { view, problem } = await viewAt(version, seat);
    if (closed) return;
    if (!view) {
      const again = { label: shell("retry"), run: () => open(step) };
      return say("failed", problem ? explain(problem) : "", [again]);
    }
    const legal = later.length ? [] : decision.legal;
    const state = { ...stateAt(outline, version, seat), view, legal, stand_in: null };
    // A board that shows a card for a moment takes the length of that moment from the timer.
    if (later.length && state.timer) {
      state.timer = { ...state.timer, total_ms: LEAD_UP_MS, left_ms: LEAD_UP_MS };
      state.received = performance.now();
    }
    if (version !== shown + 1) {
      screen.moves.reset(movesUpTo(outline, version, seat, MOVES_KEPT));
      state.events = [];
    }
    shown = version;
    if (!later.length) position = state;
    screen.show(state);
    if (later.length) {
      alarm = setTimeout(play, LEAD_UP_MS, later);
      return;
    }
    // In a window, the board has its own button for playing nothing.
    const pass = decision.can_pass && !goOn?.state();
    say("asking", t("coach.ask"), [
      pass && { label: t("coach.pass"), run: () => choose(null) },
      { label: t("coach.tell"), run: () => answer("told") },
    ]);
  }

  /** @param {string} verdict */
  function answer(verdict) {
    const state = position;
    if (!state) return;
    // The answer makes the panel taller, which moves the board under the second half of a double tap.
    rest(element);
    /** @param {"played" | "best"} which */
    function line(which) {
      const chance = decision.chances?.[which];
      const move = t(`coach.${which}`, {
        move: coach.move(decision[which], /** @type {State} */ (state)),
      });
      const odds =
        chance !== undefined && h("b", {}, percent(chance), " ", h("small", {}, t("coach.to_win")));
      return h(
        "li",
        { class: which, style: { "--chance": chance ?? 0 } },
        h("span", {}, move),
        " ",
        odds,
      );
    }
    const reason = h("p", {}, coach.remark(decision.reason, state));
    fill(details, h("ul", "moves-compared", line("played"), line("best")), reason);
    const label = t(step + 1 < decisions.length ? "coach.next" : "coach.summary");
    say(verdict, t(`coach.verdict.${verdict}`), [
      { label, primary: true, run: () => open(step + 1) },
    ]);
    announce([...details.querySelectorAll("li, p")].map((each) => each.textContent).join(". "));
    const best = decision.best ?? (goOn?.state() && GO_ON);
    light.show((best && game.controls?.(best, state)) || []);
  }

  screen.tools.append(iconButton("flag", t("coach.summary"), () => open(decisions.length)));
  // Once it is on the page, since moves are animated.
  alarm = setTimeout(() => {
    say("watching", t("coach.watch"), []);
    play([...decision.lead_up, decision.version]);
  });
  return {
    element,
    close() {
      closed = true;
      clearTimeout(alarm);
      light.show([]);
      screen.close();
    },
  };
}
