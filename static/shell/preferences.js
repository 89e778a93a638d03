/** What each player sets for themselves. */

import { setCoaching } from "./coach.js";
import { h } from "./dom.js";
import { toggle } from "./fields.js";
import { recall, remember } from "./memory.js";
import { toast } from "./overlays.js";
import { LANGUAGES, language, setLanguage, t } from "./words.js";

/** A button for each other language, named in that language. */
export const languageButtons = () =>
  Object.entries(LANGUAGES)
    .filter(([lang]) => lang !== language())
    .map(([lang, name]) => {
      const onclick = () => setLanguage(lang).catch(() => toast(t("refusal.offline")));
      return h("button", { class: "button", lang, onclick }, name);
    });

export function preferences() {
  /** @param {string} key @param {(on: boolean) => void} [change] */
  const setting = (key, change = (on) => remember(key, on)) =>
    toggle({ label: t(`setting.${key}`) }, change, recall(key, true)).element;
  return h(
    "div",
    {},
    setting("sound"),
    setting("coach", setCoaching),
    setting("keys"),
    h("div", "field inline", h("span", "caption", t("setting.language")), languageButtons()),
  );
}
