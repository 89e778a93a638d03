/** Each player's own settings, which are kept in their browser. */

import { h } from "../dom.js";
import { LANGUAGES, language, setLanguage, t } from "../words.js";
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

/** @param {boolean} on Turning hints on shows all of them again. */
export function setCoaching(on) {
  remember("coach", on);
  if (on) remember("hints", []);
}

/** @param {boolean} on */
function setLargePrint(on) {
  document.documentElement.toggleAttribute("data-large-print", on);
  remember("large_print", on);
}

const hasLargePrint = () => recall("large_print", false);
document.documentElement.toggleAttribute("data-large-print", hasLargePrint());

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
    setting("coach", setCoaching),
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
