/** The dialog that shows a game's rules. */

import { h } from "../dom.js";
import { dialog } from "../lib/overlays.js";
import { t, words } from "../words.js";
import { differences, houseNote } from "./house_rules.js";

/**
 * Opens a game's illustrated rules, over the home page, the lobby or the table.
 * @param {string} name @param {import("../game.js").Game} game @param {Record<string, any>} options
 * @param {number} [players]
 */
export function showRules(name, game, options, players = 0) {
  const title = t("rules.of", { game: words(name)("name") });
  const note = houseNote().show(differences(name, game, options, players));
  dialog(title, h("div", "rules", note, game.rules(options))).classList.add("large");
}
