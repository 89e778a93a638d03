/** The lobby's "House rules" section: the presets, the rare options, and a note of what is unusual. */

import { differences, houseNote, normalised } from "../../board/house_rules.js";
import { h, keyed, set, write } from "../../dom.js";
import { icon } from "../../lib/icons.js";
import { loadJson } from "../../net/files.js";
import { t, words } from "../../words.js";
import { optionFields } from "./options.js";

/**
 * @typedef {import("../../game.js").Game} Game
 * @typedef {import("../../game.js").State} State
 * @typedef {import("./option_edits.js").Options} Options
 * @typedef {import("./option_edits.js").OptionEdits} OptionEdits
 * @typedef {{options: Options, minutes: Record<string, number[]>}} Preset
 */

/** How many would be dealt in now. If they are too few, the game's minimum. @param {State} state */
export const playersOf = ({ table }) => Math.max(table.lineup.length, table.min_players);

/** @param {import("../room.js").Room} room @param {Game} game @param {OptionEdits} edits */
function presets(room, game, edits) {
  const own = words(room.state().table.game);
  const buttons = h("div", { class: "presets", role: "group", "aria-label": t("house.presets") });
  const basis = h("p", "soft");
  const undo = h("button", { class: "button", hidden: true, onclick: restore }, t("house.undo"));
  const usual = Object.fromEntries(
    game.options.flatMap(({ key, usual }) => (usual === undefined ? [] : [[key, usual]])),
  );
  /** @type {[string, Preset][]} */
  let all = [];
  /** The options before the host tried one or more presets, and the last one tried. @type {{before: Options, after: Options} | null} */
  let trial = null;

  /** An option that is not mentioned has its usual value. @param {Options} options */
  const completed = (options) => ({ ...usual, ...options });

  /** @param {Options} options */
  function inForce(options) {
    const current = completed(edits.current());
    return Object.entries(completed(options)).every(
      ([key, value]) => normalised(value) === normalised(current[key]),
    );
  }

  /** @param {Preset} preset */
  function apply({ options }) {
    const before = trial && inForce(trial.after) ? trial.before : completed(edits.current());
    trial = { before, after: options };
    edits.change(completed(options));
  }

  function restore() {
    if (trial) edits.change(trial.before);
    buttons.querySelector("button")?.focus({ preventScroll: true });
  }

  /** @param {State} state */
  function show(state) {
    const pace = state.table.pace ?? "normal";
    const players = playersOf(state);
    keyed(
      buttons,
      all,
      ([key]) => key,
      ([key, preset]) =>
        h(
          "button",
          { onclick: () => apply(preset) },
          h("b"),
          h("small", {}, own(`preset.${key}.help`)),
        ),
      (button, [key, preset]) => {
        const minutes = preset.minutes[pace][players - state.table.min_players];
        write(button.children[0], t("house.preset", { name: own(`preset.${key}.name`), minutes }));
        set(button, { "aria-pressed": inForce(preset.options) });
      },
    );
    if (all.length) write(basis, t("house.basis", { players, pace: t(`pace.${pace}`) }));
    // It keeps its place once shown, or the fields below would move between two taps.
    undo.hidden = !trial;
    undo.disabled = !trial || !inForce(trial.after) || inForce(trial.before);
  }

  if (game.presets) {
    loadJson(game.presets).then(
      (found) => {
        all = Object.entries(found);
        show(room.state());
      },
      // Every option can still be set without the presets.
      () => write(basis, t("house.no_presets")),
    );
  }
  return { element: h("div", "field", buttons, basis, undo), show };
}

/** @param {import("../room.js").Room} room @param {Game} game @param {OptionEdits} edits */
export function houseRules(room, game, edits) {
  const name = room.state().table.game;
  const choices = presets(room, game, edits);
  const rare = game.options.filter((option) => option.rare);
  const fields = optionFields(name, rare, edits);
  const controls = h("fieldset", "options", choices.element, fields.elements);
  const fold = h("details", "house", h("summary", {}, t("house.title"), icon("down")), controls);
  const note = houseNote();

  /** @param {State} state @param {boolean} host */
  function show(state, host) {
    controls.disabled = choices.element.hidden = !host;
    fold.hidden = !rare.length && !(host && game.presets);
    choices.show(state);
    fields.show(playersOf(state));
    note.show(differences(name, game, state.table.options, playersOf(state)));
  }
  return { fold, note: note.element, show };
}
