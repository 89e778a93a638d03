/** House rules: the lobby's fold of presets and rare options, and what differs from the usual. */

import { fill, h, keyed, set, write } from "../dom.js";
import { icon } from "../lib/icons.js";
import { list, t, words } from "../words.js";
import { optionField, valueName } from "./options.js";

/**
 * @typedef {import("../game.js").Game} Game
 * @typedef {import("../game.js").State} State
 * @typedef {import("../game.js").OptionField} OptionField
 * @typedef {{options: Record<string, any>, minutes: Record<string, number[]>}} Preset
 */

/** Equal for equal options, in whatever order a set or a map lists them. @param {any} value */
function normalised(value) {
  if (typeof value !== "object") return `${value}`;
  return `${(Array.isArray(value) ? [...value] : Object.entries(value)).sort()}`;
}

/** A lobby of one is shown the game of the fewest players. @param {State} state */
export const playersOf = ({ seats, table }) => Math.max(seats.length, table.min_players ?? 0);

/**
 * One line for each option that is not as usual.
 * @param {string} name @param {Game} game @param {Record<string, any>} options @param {number} players
 */
export function differences(name, game, options, players) {
  return game.options.flatMap((field) => {
    const value = options[field.key];
    if (value === undefined || field.usual === undefined) return [];
    if (field.kind === "counts") {
      return Object.entries(field.base(options, players))
        .filter(([item, usual]) => (value[item] ?? usual) !== usual)
        .map(([item, usual]) =>
          t("house.changed", { label: field.name(item), value: value[item], usual }),
        );
    }
    if (normalised(value) === normalised(field.usual)) return [];
    const label = words(name)(`option.${field.key}.label`);
    const named = (/** @type {unknown} */ each) => valueName(name, field.key, each);
    if (field.kind === "number") return [t("house.changed", { label, value, usual: field.usual })];
    if (field.kind === "switch") return [t(value ? "house.on" : "house.off", { label })];
    return [t("house.is", { label, value: list([value].flat().map(named)) })];
  });
}

/** The note that lists those lines. It is empty, and so hidden, if there are none. */
export function houseNote() {
  const element = h("div", "note house-note");
  let shown = "";
  /** @param {string[]} lines */
  function show(lines) {
    if (shown === `${lines}`) return element;
    shown = `${lines}`;
    const items = lines.map((line) => h("li", {}, line));
    fill(element, lines.length > 0 && [h("b", {}, t("house.differs")), h("ul", {}, items)]);
    return element;
  }
  return { element, show };
}

/** @param {import("./room.js").Room} room @param {Game} game */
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

/** The host's fold, and the note that everyone sees. @param {import("./room.js").Room} room @param {Game} game */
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
