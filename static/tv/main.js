/** A TV: it shows a code until a member types that in, and from then on their table. */

import { h } from "../shell/dom.js";
import { recall, remember } from "../shell/lib/storage.js";
import { reloadOnce } from "../shell/net/api.js";
import { loadWords } from "../shell/words.js";
import { pairing } from "./pairing.js";
import { notice } from "./parts.js";
import { watching } from "./watching.js";

/** @typedef {{code: string, token: string}} Paired A table's code, and the TV's own token. */

/** @type {import("../shell/lib/layout.js").Screen} */
let screen = { element: h("div") };

/** @param {typeof screen} next */
function show(next) {
  screen.close?.();
  screen.element.replaceWith(next.element);
  screen = next;
}

/** @param {Paired | null} paired */
function setPaired(paired) {
  remember("tv", paired);
  show(paired ? watching(paired, shut) : pairing(setPaired));
}

/** @param {import("../shell/game.js").Problem} why */
function shut(why) {
  if (["bad_token", "table_closed", "unknown_table"].includes(why.code)) setPaired(null);
  else if (why.code === "replaced" || !reloadOnce()) show(notice(why));
}

await Promise.all([loadWords("shell"), loadWords("tv")]);
document.body.prepend(screen.element);
addEventListener("tablee:language", () => screen.reword?.());
setPaired(recall("tv", /** @type {Paired | null} */ (null)));
