/** The form field for each kind of option that a game can have. */

import { valueName } from "../../board/house_rules.js";
import { h } from "../../dom.js";
import { choice, stepper, toggle } from "../../lib/fields.js";
import { words } from "../../words.js";

/**
 * @typedef {import("../../game.js").State} State
 * @typedef {import("../../net/connection.js").Send} Send
 */

/**
 * A stepper for each item. It is shown the `base` counts and the `changed` ones, and reports those.
 * @param {import("../../lib/fields.js").Wording} wording
 * @param {Extract<import("../../game.js").OptionField, {kind: "counts"}>} option
 * @param {(changed: Record<string, number>) => void} change
 * @returns {import("../../lib/fields.js").Field}
 */
function counts({ label, help }, { max, name, picture }, change) {
  const legend = h("legend", "caption", label, help && h("small", {}, help));
  const element = h("fieldset", "field counts", legend);
  /** @type {Map<string, import("../../lib/fields.js").Field>} */
  const steppers = new Map();
  /** @type {Record<"base" | "changed", Record<string, number>>} */
  let shown;

  /** @param {string} item */
  function add(item) {
    const field = stepper({ label: name(item) }, { min: 0, max }, (count) => {
      const changed = { ...shown.changed, [item]: count };
      if (count === shown.base[item]) delete changed[item];
      shown = { ...shown, changed };
      change(changed);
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
      for (const [item, count] of Object.entries({ ...shown.base, ...shown.changed })) {
        (steppers.get(item) ?? add(item)).show(count);
      }
    },
  };
}

/**
 * @param {string} game
 * @param {import("../../game.js").OptionField} option
 * @param {Send} send
 */
export function optionField(game, option, send) {
  const own = words(game);
  const key = `option.${option.key}`;
  const wording = {
    label: own(`${key}.label`),
    help: own.has(`${key}.help`) ? own(`${key}.help`) : undefined,
  };
  const named = (/** @type {unknown} */ value) => valueName(game, option.key, value);
  /** @param {unknown} value */
  const change = (value) => send({ type: "configure", options: { [option.key]: value } });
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
