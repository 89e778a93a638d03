/** Starting a tournament: the lobby's one tap, and the dialog for other numbers. */

import { h, set, write } from "../dom.js";
import { stepper } from "../lib/fields.js";
import { dialog, iconButton } from "../lib/overlays.js";
import { loadJson } from "../net/files.js";
import { entrants } from "../room/club.js";
import { sameOptions } from "../room/lobby/presets.js";
import { t } from "../words.js";

/**
 * @typedef {import("../game.js").State} State
 * @typedef {import("../room/room.js").Room} Room
 * @typedef {{rounds: number, seats: number}} Plan
 */

const USUAL_ROUNDS = 3;
const MOST_ROUNDS = 10;

/** @param {State} state @returns {Plan} */
const usualPlan = ({ table }) => ({ rounds: USUAL_ROUNDS, seats: table.max_players });

/**
 * The button that starts a tournament, and says what that will be like.
 * @param {Room} room @param {(state: State) => Plan} planOf
 * @param {() => Promise<unknown>} [ready] Resolves to false if the table is not fit to start.
 */
function startButton(room, planOf, ready = async () => true) {
  const game = room.game();
  const [label, about] = [h("b"), h("small")];
  const element = h(
    "button",
    { class: "button primary play-at", onclick: start },
    label,
    " ",
    about,
  );
  /** @type {import("../room/lobby/presets.js").Preset[]} */
  let presets = [];
  let starting = false;

  async function start() {
    if (starting) return;
    starting = true;
    if (await ready()) await room.change({ type: "start_tournament", ...planOf(room.state()) });
    starting = false;
  }

  /** @param {State} state */
  function show(state) {
    const { options, pace, min_players } = state.table;
    const { rounds, seats } = planOf(state);
    const people = Math.max(entrants(state).length, min_players);
    const count = Math.ceil(people / seats);
    // A round lasts as long as its largest table. Only a preset's length has been measured.
    const largest = Math.max(Math.ceil(people / count), min_players);
    const preset = presets.find((each) => sameOptions(game, each.options, options));
    const each = preset?.minutes[pace ?? "normal"][largest - min_players];
    const length = each && t("club.length", { minutes: Math.ceil((each * rounds) / 5) * 5 });
    write(label, t("club.play_at", { count }));
    write(about, [t("club.rounds", { count: rounds }), length].filter(Boolean).join(" · "));
    set(element, { "aria-disabled": state.status === "playing" });
  }

  if (game.presets) {
    loadJson(game.presets).then(
      (found) => {
        presets = Object.values(found);
        show(room.state());
      },
      // The button works without a length.
      () => {},
    );
  }
  return { element, show };
}

/** @param {Room} room */
export function planTournament(room) {
  const { min_players: min, max_players: max } = room.state().table;
  const plan = usualPlan(room.state());
  const start = startButton(room, () => plan);

  /** @param {keyof Plan} key @param {{min: number, max: number}} bounds */
  function field(key, bounds) {
    const { element, show } = stepper({ label: t(`club.plan_${key}`) }, bounds, (value) => {
      plan[key] = value;
      start.show(room.state());
    });
    show(plan[key]);
    return element;
  }
  dialog(
    t("club.tournament"),
    h("p", {}, t("club.about")),
    field("rounds", { min: 1, max: MOST_ROUNDS }),
    field("seats", { min, max }),
    start.element,
  );
  room.follow(start.element, start.show);
}

/** For a lobby with more people than seats. @param {Room} room @param {() => Promise<unknown>} ready */
export function tournamentOffer(room, ready) {
  const { element, show } = startButton(room, usualPlan, ready);
  const other = iconButton("sliders", t("club.other_plan"), () => planTournament(room));
  return { element: h("div", "tournament-offer", element, other), show };
}
