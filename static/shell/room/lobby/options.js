/** The form field for each kind of option that a game can have. */

import { valueName } from "../../board/house_rules.js";
import { h } from "../../dom.js";
import { choice, stepper, toggle } from "../../lib/fields.js";
import { words } from "../../words.js";

/**
 * A stepper for each item. `base` holds the usual counts, which follow the number of players, and
 * `chosen` holds those that the host has set. A chosen count stays even if it equals the usual one.
 * @param {import("../../lib/fields.js").Wording} wording
 * @param {Extract<import("../../game.js").OptionField, {kind: "counts"}>} option
 * @param {(chosen: Record<string, number>) => void} change
 * @returns {import("../../lib/fields.js").Field}
 */
function counts({ label, help }, { max, name, picture }, change) {
  const legend = h("legend", "caption", label, help && h("small", {}, help));
  const element = h("fieldset", "field counts", legend);
  /** @type {Map<string, import("../../lib/fields.js").Field>} */
  const steppers = new Map();
  /** @type {Record<"base" | "chosen", Record<string, number>>} */
  let shown;

  /** @param {string} item */
  function add(item) {
    const field = stepper({ label: name(item) }, { min: 0, max }, (count) => {
      change({ ...shown.chosen, [item]: count });
    });
    field.element.querySelector("label")?.prepend(picture(item));
    element.append(field.element);
    steppers.set(item, field);
    return field;
  }
  return {
    element,
    show(value) {
      shown = value;
      for (const [item, count] of Object.entries({ ...shown.base, ...shown.chosen })) {
        (steppers.get(item) ?? add(item)).show(count);
      }
    },
  };
}

/**
 * The fields for some of a game's options.
 * @param {string} game
 * @param {import("../../game.js").OptionField[]} options
 * @param {import("./option_edits.js").OptionEdits} edits
 */
export function optionFields(game, options, edits) {
  const fields = options.map((option) => ({ option, ...optionField(game, option, edits.change) }));

  /** @param {number} players */
  function show(players) {
    const values = edits.current();
    for (const { option, show } of fields) {
      const value = values[option.key] ?? option.usual;
      show(
        option.kind === "counts" ? { base: option.base(values, players), chosen: value } : value,
      );
    }
  }
  return { elements: fields.map((field) => field.element), show };
}

/**
 * @param {string} game
 * @param {import("../../game.js").OptionField} option
 * @param {(options: Record<string, unknown>) => void} edit
 */
function optionField(game, option, edit) {
  const own = words(game);
  const key = `option.${option.key}`;
  const wording = {
    label: own(`${key}.label`),
    help: own.has(`${key}.help`) ? own(`${key}.help`) : undefined,
  };
  const named = (/** @type {unknown} */ value) => valueName(game, option.key, value);
  /** @param {unknown} value */
  const change = (value) => edit({ [option.key]: value });
  switch (option.kind) {
    case "switch":
      return toggle(wording, change);
    case "number":
      return stepper(wording, option, change);
    case "counts":
      return counts(wording, option, change);
    case "choice":
      return choice(
        wording,
        option.values.map((value) => [value, named(value)]),
        change,
      );
    case "set":
      return choice(
        wording,
        option.values.map((value) => [value, option.picture?.(value), named(value)]),
        change,
        option.min,
      );
  }
}
