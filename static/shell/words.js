/**
 * The catalogues: `static/<folder>/<language>.json`, nested, and looked up by dotted keys.
 * An entry is a text with `{placeholders}`, or `{"one": ..., "other": ...}` chosen by `count`.
 * The server fills in English wherever a catalogue has no text.
 */

import { recall, remember } from "./lib/storage.js";
import { saveSettings } from "./net/api.js";
import { loadJson } from "./net/files.js";

/** @typedef {Record<string, string | number | null | undefined>} Values */

const root = document.documentElement;

/** Each language that the server has, with its name in that language. @type {Record<string, string>} */
export const LANGUAGES = JSON.parse(root.dataset.languages ?? "{}");

const chosen = recall("language", "");
// The language is kept here, because a browser changes `<html lang>` when it translates the page.
let current = chosen in LANGUAGES ? chosen : root.lang;
root.lang = current;

/** @type {Map<string, any>} */
const catalogues = new Map();

export const language = () => current;

/** The page's language as it is written where the reader lives: 20:30 in Leeds, 8:30 PM in Ohio. */
export const locale = () =>
  navigator.languages.find((each) => each.startsWith(`${language()}-`)) ?? language();

/** @param {string} folder @param {string} [lang] */
export async function loadWords(folder, lang = language()) {
  const path = `${folder}/${lang}`;
  catalogues.set(path, await loadJson(`${path}.json`));
}

/** Switches every loaded catalogue. @param {string} lang */
export async function useLanguage(lang) {
  const folders = new Set([...catalogues.keys()].map((path) => path.split("/")[0]));
  await Promise.all([...folders].map((folder) => loadWords(folder, lang)));
  root.lang = current = lang;
}

/** The user's choice of language. It fires `tablee:language` on the window. @param {string} lang */
export async function setLanguage(lang) {
  await useLanguage(lang);
  remember("language", lang);
  // The server must know before it draws the screen again.
  await saveSettings({ language: lang });
  dispatchEvent(new Event("tablee:language"));
}

const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\u200f\u202a-\u202e\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** Keeps a right-to-left name from reordering the words and numbers around it. @param {string} text */
export const isolate = (text) => (RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text);

const NAME_ROOM = 13;
const WHOLE_NAMES_FROM_PX = 900;

/** A long name would push the rest of the status line off a phone. @param {string} name */
export function shortName(name) {
  if (innerWidth >= WHOLE_NAMES_FROM_PX) return name;
  // Firefox before 125 can't tell where a letter ends. There the line wraps instead.
  if (!Intl.Segmenter) return name;
  const letters = [...new Intl.Segmenter().segment(name)];
  if (letters.length <= NAME_ROOM) return name;
  return `${name.slice(0, letters[NAME_ROOM - 1].index).trim()}…`;
}

/** With the language's separators, and a true minus sign. @param {number} value */
export const number = (value) => (value || 0).toLocaleString(language()).replace("-", "−");

/** The same, with a plus sign for a gain. @param {number} value */
export const signed = (value) => (value > 0 ? "+" : "") + number(value);

/** From 0 to 1, as a whole percentage. @param {number} share */
export const percent = (share) => share.toLocaleString(language(), { style: "percent" });

/** "A, B and C". @param {string[]} items */
export const list = (items) => new Intl.ListFormat(language()).format(items.map(isolate));

/** A placeholder, after any word that French shortens before a vowel: "de Ben", but "d’Olga". */
const PLACEHOLDER = /((?:^|\s)(?:de|que) )?\{(\w+)\}/g;
const VOWEL = /^[aeiouœ]/i;

/**
 * A folder's words: `const t = words("arne")`, then `t("status.turn", { name })`.
 * @param {string} folder
 */
export function words(folder) {
  /** @param {string} key */
  const find = (key) =>
    key.split(".").reduce((at, part) => at?.[part], catalogues.get(`${folder}/${language()}`));

  /** @param {string} key @param {Values} [values] @returns {string} */
  function say(key, values = {}) {
    let entry = find(key);
    if (entry?.other) {
      entry = entry[new Intl.PluralRules(language()).select(Number(values.count))] ?? entry.other;
    }
    if (typeof entry !== "string") {
      console.error(`No words for ${folder}: ${key}`);
      return key;
    }
    return entry.replace(PLACEHOLDER, (_, word = "", name) => {
      const value = values[name] ?? "";
      const text = typeof value === "number" ? number(value) : isolate(value);
      const elided = word && language() === "fr" && VOWEL.test(text.normalize("NFD"));
      return (elided ? `${word.slice(0, -2)}’` : word) + text;
    });
  }
  say.has = (/** @type {string} */ key) => find(key) !== undefined;
  return say;
}

/** The shell's own words. */
export const t = words("shell");

/** Any game's name, whether it is loaded or not. @param {string} game */
export const gameName = (game) => (t.has(`game_names.${game}`) ? t(`game_names.${game}`) : game);
