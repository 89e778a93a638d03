/** Says in words which of a table's options differ from the usual game. */

import { fill, h } from "../dom.js";
import { list, t, words } from "../words.js";

/** @typedef {import("../game.js").Game} Game */

/** @param {string} game @param {string} key @param {unknown} value */
export function valueName(game, key, value) {
  const own = words(game);
  return own.has(`option.${key}.${value}`) ? own(`option.${key}.${value}`) : `${value}`;
}

/**
 * An option's value as a string to compare, in which the order of a set or a map does not matter.
 * @param {any} value
 */
export function normalised(value) {
  if (typeof value !== "object") return `${value}`;
  return `${(Array.isArray(value) ? [...value] : Object.entries(value)).sort()}`;
}

/**
 * One line for each option that is not as usual.
 * @param {string} name @param {Game} game @param {Record<string, any>} options @param {number} players
 */
export function differences(name, game, options, players) {
  return game.options.flatMap((field) => {
    const value = options[field.key];
    if (value === undefined || field.usual === undefined) return [];
    if (field.kind === "counts") {
      return Object.entries(field.base(options, players)).flatMap(([item, usual]) => {
        // A count that was set is listed even if it is the usual one, since more players won't change it.
        const values = { label: field.name(item), value: value[item], usual };
        return item in value ? t(value[item] === usual ? "house.is" : "house.changed", values) : [];
      });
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
