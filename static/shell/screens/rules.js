/** The dialog that shows a game's rules. */

import { h } from "../dom.js";
import { dialog } from "../lib/overlays.js";
import { t, words } from "../words.js";

/**
 * Opens a game's illustrated rules, over the home page, the lobby or the table.
 * @param {string} name @param {import("../game.js").Game} game @param {Record<string, any>} options
 */
export function showRules(name, game, options) {
  const title = t("rules.of", { game: words(name)("name") });
  dialog(title, h("div", "rules", game.rules(options))).classList.add("large");
}
