/** A TV: it shows a code until a member types that in, and from then on their table. */

import { h } from "../shell/dom.js";
import { recall, remember } from "../shell/lib/storage.js";
import { api, reloadOnce } from "../shell/net/api.js";
import { loadWords } from "../shell/words.js";
import { pairing } from "./pairing.js";
import { notice } from "./parts.js";
import { watching } from "./watching.js";

/** @typedef {{code: string, token: string}} Paired A table's code, and the TV's own token. */

const LOOK_AGAIN_MS = 5000;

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

/**
 * A TV that is refused shows a code again. It keeps its token until it is given another table,
 * since the old one may come back with a backup.
 * @param {import("../shell/game.js").Problem} why
 */
function shut(why) {
  if (["bad_token", "table_closed", "unknown_table", "signed_out", "erased"].includes(why.code)) {
    show(pairing(setPaired));
    if (why.code === "unknown_table") awaitTable(screen);
  } else if (why.code === "replaced" || !reloadOnce()) show(notice(why));
}

/** Goes back to the stored table once the server has it again. @param {typeof screen} waiting */
async function awaitTable(waiting) {
  const paired = recall("tv", /** @type {Paired | null} */ (null));
  if (!paired || screen !== waiting) return;
  const { problem } = await api(`tables/${paired.code}`);
  if (problem) setTimeout(awaitTable, LOOK_AGAIN_MS, waiting);
  else if (screen === waiting) setPaired(paired);
}

await Promise.all([loadWords("shell"), loadWords("tv")]);
document.body.prepend(screen.element);
addEventListener("tablee:language", () => screen.reword?.());
setPaired(recall("tv", /** @type {Paired | null} */ (null)));
