/** The lobby's presets. Each sets all of the game's options, the pace and the turn limit. */

import { normalised } from "../../board/house_rules.js";
import { h, keyed, set, write } from "../../dom.js";
import { loadJson } from "../../net/files.js";
import { t, words } from "../../words.js";
import { isHost } from "../people.js";
import { TURN_MS } from "../settings.js";
import { isSolo } from "../solo.js";

/**
 * @typedef {import("../../game.js").State} State
 * @typedef {import("./option_edits.js").Options} Options
 *
 * @typedef {object} Preset
 * @property {Options} options An option that is not mentioned has its usual value.
 * @property {import("../../game.js").Pace} [pace] By default, normal.
 * @property {boolean} [untimed] Whether turns have no time limit.
 * @property {Record<string, number[]>} minutes By pace, and then from the fewest players up.
 */

/** How many would be dealt in now. If they are too few, the game's minimum. @param {State} state */
export const playersOf = ({ table }) => Math.max(table.lineup.length, table.min_players);

/** @param {import("../../game.js").Game} game @param {Options} options @returns {Options} */
const withUsual = (game, options) => ({
  ...Object.fromEntries(
    game.options.flatMap(({ key, usual }) => (usual === undefined ? [] : [[key, usual]])),
  ),
  ...options,
});

/**
 * Whether a table's options are a preset's.
 * @param {import("../../game.js").Game} game @param {Options} preset @param {Options} options
 */
export function sameOptions(game, preset, options) {
  const current = withUsual(game, options);
  return Object.entries(withUsual(game, preset)).every(
    ([key, value]) => normalised(value) === normalised(current[key]),
  );
}

/**
 * @param {import("../room.js").Room} room
 * @param {import("../../game.js").Game} game
 * @param {import("./option_edits.js").OptionEdits} edits
 */
export function presets(room, game, edits) {
  const own = words(room.state().table.game);
  const buttons = h("div", { class: "presets", role: "group", "aria-label": t("house.presets") });
  const about = h("p", "soft");
  const undo = h("button", { class: "link", hidden: true, onclick: restore }, t("house.undo"));
  /** @type {[string, Preset][]} */
  let all = [];
  /**
   * How the table was before the host tried one or more presets, and the last one tried.
   * @type {{options: Options, timing: object, tried: Preset} | null}
   */
  let trial = null;

  /** @param {Options} options */
  const completed = (options) => withUsual(game, options);

  /** @param {{options: Options}} preset */
  const hasOptions = ({ options }) => sameOptions(game, options, edits.current());

  /** Alone against bots, nobody is kept waiting, so no preset brings a limit back. @param {Preset} preset */
  function turnLimit({ pace = "normal", untimed }) {
    const state = room.state();
    return untimed || (isSolo(state) && !state.table.timing.turn_ms) ? null : TURN_MS[pace];
  }

  /** @param {Preset} preset */
  function inForce(preset) {
    const { pace, timing } = room.state().table;
    const timed = pace === (preset.pace ?? "normal") && timing.turn_ms === turnLimit(preset);
    return timed && hasOptions(preset);
  }

  /** @param {Preset} preset */
  function apply(preset) {
    const now = { options: completed(edits.current()), timing: room.state().table.timing };
    trial = { ...(trial && hasOptions(trial.tried) ? trial : now), tried: preset };
    const timing = { turn_ms: turnLimit(preset) };
    edits.change(completed(preset.options), { pace: preset.pace ?? "normal", timing });
  }

  function restore() {
    const before = trial;
    trial = null;
    if (before) edits.change(before.options, { timing: before.timing });
    buttons.querySelector("button")?.focus({ preventScroll: true });
  }

  /** @param {State} state @param {Preset} preset @param {string} pace */
  const minutesOf = (state, preset, pace) =>
    preset.minutes[pace][playersOf(state) - state.table.min_players];

  /** @param {State} state */
  function describe(state) {
    const [key, preset] = all.find(([, each]) => hasOptions(each)) ?? [];
    if (!preset) return t("house.own");
    const { pace } = state.table;
    const length = t("house.length", { minutes: minutesOf(state, preset, pace ?? "normal") });
    if (inForce(preset)) return `${length} ${own(`preset.${key}.help`)}`;
    return `${length} ${t("house.retimed", { name: own(`preset.${key}.name`) })}`;
  }

  /** @param {State} state */
  function show(state) {
    buttons.hidden = !isHost(state);
    keyed(
      buttons,
      all,
      ([key]) => key,
      ([key, preset]) =>
        h(
          "button",
          { onclick: () => apply(preset), title: own(`preset.${key}.help`) },
          h("b", {}, own(`preset.${key}.name`)),
          " ",
          h("small"),
        ),
      (button, [, preset]) => {
        const minutes = minutesOf(state, preset, preset.pace ?? "normal");
        write(button.children[1], t("house.minutes", { minutes }));
        set(button, { "aria-pressed": inForce(preset) });
      },
    );
    if (all.length) write(about, describe(state));
    undo.hidden = buttons.hidden || !trial || !hasOptions(trial.tried);
  }

  if (game.presets) {
    loadJson(game.presets).then(
      (found) => {
        all = Object.entries(found);
        show(room.state());
      },
      // Every option can still be set without the presets.
      () => write(about, t("house.no_presets")),
    );
  }
  return { elements: [buttons, h("div", "about", about, undo)], show };
}
