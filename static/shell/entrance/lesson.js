/** The page at `/learn/<game>`. */

import { GAMES, go } from "../net/api.js";
import { loadLesson } from "../room/lobby/lesson_offer.js";
import { t } from "../words.js";
import { deadEnd } from "./dead_end.js";
import { home } from "./home.js";

/**
 * @param {string} name
 * @param {() => void} again Builds the screen for the current address again.
 * @returns {Promise<import("../lib/layout.js").Screen>}
 */
export async function lessonScreen(name, again) {
  if (!GAMES.includes(name)) return home(again);
  const { problem, start } = await loadLesson(name);
  if (problem) return deadEnd(problem, { label: t("retry"), run: again });
  return start({ label: t("learn.play"), run: () => go("/", { play: name }) });
}
