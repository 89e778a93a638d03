/** House rules: the lobby's fold of presets and rare options, and what differs from the usual. */

import { differences, houseNote, normalised } from "../../board/house_rules.js";
import { h, keyed, set, write } from "../../dom.js";
import { icon } from "../../lib/icons.js";
import { t, words } from "../../words.js";
import { optionField } from "./options.js";

/**
 * @typedef {import("../../game.js").Game} Game
 * @typedef {import("../../game.js").State} State
 * @typedef {import("../../game.js").OptionField} OptionField
 * @typedef {{options: Record<string, any>, minutes: Record<string, number[]>}} Preset
 */

/** A lobby of one is shown the game of the fewest players. @param {State} state */
export const playersOf = ({ seats, table }) => Math.max(seats.length, table.min_players ?? 0);

/** @param {import("../room.js").Room} room @param {Game} game */
function presets(room, game) {
  const own = words(room.state().table.game);
  const buttons = h("div", { class: "presets", role: "group", "aria-label": t("house.presets") });
  const basis = h("p", "soft");
  /** @type {[string, Preset][]} */
  let all = [];

  /** @param {State} state */
  function show(state) {
    const { options, pace, min_players } = state.table;
    const players = playersOf(state);
    const usual = Object.fromEntries(game.options.map((field) => [field.key, field.usual]));
    keyed(
      buttons,
      all,
      ([key]) => key,
      ([key, preset]) =>
        h(
          "button",
          { onclick: () => room.send({ type: "configure", options: preset.options }) },
          h("b"),
          h("small", {}, own(`preset.${key}.help`)),
        ),
      (button, [key, preset]) => {
        const minutes = preset.minutes[pace ?? "normal"][players - min_players];
        const chosen = Object.entries(preset.options).every(
          ([option, value]) => normalised(value) === normalised(options[option] ?? usual[option]),
        );
        write(button.children[0], t("house.preset", { name: own(`preset.${key}.name`), minutes }));
        set(button, { "aria-pressed": chosen });
      },
    );
    write(
      basis,
      all.length ? t("house.basis", { players, pace: t(`pace.${pace ?? "normal"}`) }) : "",
    );
  }

  if (game.presets) {
    fetch(game.presets)
      .then((answer) => answer.json())
      .then((found) => {
        all = Object.entries(found);
        show(room.state());
      })
      // Every option can still be set without them.
      .catch(console.warn);
  }
  return { element: h("div", "field", buttons, basis), show };
}

/** The host's fold, and the note that everyone sees. @param {import("../room.js").Room} room @param {Game} game */
export function houseRules(room, game) {
  const name = room.state().table.game;
  const choices = presets(room, game);
  const fields = game.options
    .filter((option) => option.rare)
    .map((option) => ({ option, ...optionField(name, option, room.send) }));
  const controls = h("fieldset", "options", choices.element, ...fields.map((each) => each.element));
  const fold = h("details", "house", h("summary", {}, t("house.title"), icon("down")), controls);
  const note = houseNote();

  /** @param {State} state @param {boolean} host */
  function show(state, host) {
    const { options } = state.table;
    controls.disabled = choices.element.hidden = !host;
    fold.hidden = !fields.length && !(host && game.presets);
    choices.show(state);
    for (const { option, show } of fields) {
      const base = option.kind === "counts" && option.base(options, playersOf(state));
      const value = options[option.key] ?? option.usual;
      show(base ? { base, changed: value } : value);
    }
    note.show(differences(name, game, options, playersOf(state)));
  }
  return { fold, note: note.element, show };
}
