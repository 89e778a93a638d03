/** What each player sets for themselves. */

import { h } from "../dom.js";
import { setCoaching } from "../table/hints.js";
import { LANGUAGES, language, setLanguage, t } from "../words.js";
import { toggle } from "./fields.js";
import { toast } from "./overlays.js";
import { recall, remember } from "./storage.js";

/** A button for each other language, named in that language. */
export const languageButtons = () =>
  Object.entries(LANGUAGES)
    .filter(([lang]) => lang !== language())
    .map(([lang, name]) => {
      const onclick = () => setLanguage(lang).catch(() => toast(t("refusal.offline")));
      return h("button", { class: "button", lang, onclick }, name);
    });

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
    soundSetting(),
    setting("coach", setCoaching),
    setting("keys"),
    more,
    h("div", "field inline", h("span", "caption", t("setting.language")), languageButtons()),
  );
}
