/** Each player's own settings. Language and large print follow the person, and the rest stay here. */

import { h } from "../dom.js";
import { saveSettings } from "../net/api.js";
import { storeSettings } from "../net/person.js";
import { LANGUAGES, language, setLanguage, t, useLanguage } from "../words.js";
import { toggle } from "./fields.js";
import { dialog, iconButton, toast } from "./overlays.js";
import { recall, remember } from "./storage.js";

/** A button for each other language, named in that language. */
export const languageButtons = () =>
  Object.entries(LANGUAGES)
    .filter(([lang]) => lang !== language())
    .map(([lang, name]) => {
      const onclick = () => setLanguage(lang).catch(() => toast(t("refusal.offline")));
      return h("button", { class: "button", lang, onclick }, name);
    });

/** One button that opens the list of languages, for a header. */
export const languageButton = () =>
  iconButton("globe", t("setting.language"), () => {
    const choosing = dialog(t("setting.language"), ...languageButtons());
    addEventListener("tablee:language", () => choosing.close(), { once: true });
  });

/**
 * Turns a beginner's hints on or off. Browsers store this as "coach", but it is not about the coach.
 * @param {boolean} on Turning hints on shows all of them again.
 */
export function setHints(on) {
  remember("coach", on);
  if (on) remember("hints", []);
}

/** @param {boolean} on */
function setLargePrint(on) {
  document.documentElement.toggleAttribute("data-large-print", on);
  remember("large_print", on);
  saveSettings({ large_print: on });
}

const hasLargePrint = () => recall("large_print", false);
document.documentElement.toggleAttribute("data-large-print", hasLargePrint());

/**
 * Shows the page in a person's language and print. What they have not chosen yet, they take from
 * this browser.
 * @param {import("../net/person.js").Person} person
 */
export async function useSettingsOf(person) {
  storeSettings(person);
  document.documentElement.toggleAttribute("data-large-print", hasLargePrint());
  if (person.language && person.language !== language()) await useLanguage(person.language);
  shareSettings(person);
}

/** Saves this browser's choices for its person. @param {Partial<import("../net/person.js").Person>} [except] Those they have. */
export function shareSettings(except = {}) {
  const body = {
    ...(!except.language && recall("language", "") in LANGUAGES && { language: language() }),
    ...(except.large_print == null && hasLargePrint() && { large_print: true }),
  };
  if (Object.keys(body).length) saveSettings(body);
}

/**
 * Large print has its own button on the first screens, because someone who needs it could not read
 * their way to a menu.
 */
export function largePrintButton() {
  const button = h(
    "button",
    { class: "button round", title: t("setting.large_print") },
    h("span", { "aria-hidden": true }, "Aa"),
  );
  button.ariaLabel = button.title;
  button.ariaPressed = `${hasLargePrint()}`;
  button.onclick = () => {
    setLargePrint(!hasLargePrint());
    button.ariaPressed = `${hasLargePrint()}`;
  };
  return button;
}

/** Safari and Firefox can't vibrate, so their switch does not promise it. */
function soundSetting() {
  const label = "vibrate" in navigator ? t("setting.sound") : t("setting.sound_only");
  return toggle({ label }, (on) => remember("sound", on), recall("sound", true)).element;
}

/** @param {...(Node | null)} more The switches that only a table has. */
export function preferences(...more) {
  /** @param {string} key @param {(on: boolean) => void} [change] */
  const setting = (key, change = (on) => remember(key, on)) =>
    toggle({ label: t(`setting.${key}`) }, change, recall(key, true)).element;
  return h(
    "div",
    {},
    toggle({ label: t("setting.large_print") }, setLargePrint, hasLargePrint()).element,
    soundSetting(),
    setting("coach", setHints),
    setting("keys"),
    more,
    h(
      "div",
      "field",
      h("span", "caption", t("setting.language")),
      h("div", "buttons", languageButtons()),
    ),
  );
}
