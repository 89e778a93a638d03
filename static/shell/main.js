/** Shows the screen for the current address. Moving between screens reloads nothing. */

import { focusHeading, h } from "./dom.js";
import { deadEnd } from "./entrance/dead_end.js";
import { home } from "./entrance/home.js";
import { invite } from "./entrance/join.js";
import { lessonScreen } from "./entrance/lesson.js";
import { closeDialogs } from "./lib/overlays.js";
import { api, findCode, PATH, reloadOnce } from "./net/api.js";
import { adoptToken, keepToken, retireToken, tokenFor } from "./net/tokens.js";
import { loadRoomStyles, room } from "./room/room.js";
import { loadWords, t } from "./words.js";

/** @typedef {import("./lib/layout.js").Screen} Screen */

/** @type {Screen} */
let screen = { element: document.getElementById("early") ?? h("div") };
let turn = 0;
if (!screen.element.isConnected) document.body.prepend(screen.element);

/** @param {Screen} next */
function show(next) {
  screen.close?.();
  closeDialogs();
  if (next.element !== screen.element) {
    screen.element.replaceWith(next.element);
    scrollTo(0, 0);
  }
  screen = next;
  next.element.hidden = false;
  if (turn > 1) focusHeading(next.element);
}

/** @returns {Promise<Screen>} */
async function screenHere() {
  const path = location.pathname.slice(PATH.length);
  if (path.startsWith("/learn/")) return lessonScreen(path.slice("/learn/".length), route);
  if (!path.startsWith("/t/")) return home(route);
  const code = findCode(path.slice(3).replaceAll("%20", "")) ?? findCode(path);
  if (!code) return deadEnd({ code: "unknown_table" });

  const fragment = new URLSearchParams(location.hash.slice(1));
  const secret = fragment.get("move") ?? fragment.get("key");
  const tab = fragment.has("new") ? { guest: true } : secret ? null : history.state;
  history.replaceState(tab, "", `${PATH}/t/${code}`);
  if (secret) {
    const answer = await api(`tables/${code}/arrive`, { body: { secret } });
    if (!answer.problem) keepToken(code, answer.token);
    else if (!tokenFor(code)) return deadEnd(answer.problem, { label: t("rejoin"), run: route });
  }

  const token = tokenFor(code);
  if (!token) return invite(code, route);
  adoptToken(code, token);
  await loadRoomStyles();
  return room(code, token, (why) => shownOut(code, token, why));
}

/** @param {string} code @param {string} token @param {import("./game.js").Problem} why */
function shownOut(code, token, why) {
  if (why.code === "outdated" || why.code === "load_failed") return reloadOrExplain(why);
  const passing = why.code === "replaced" || why.code === "table_failed";
  if (!passing) retireToken(code, token);
  if (why.code === "bad_token") return route();
  const over = why.code === "table_closed" || why.code === "unknown_table";
  const unwelcome = why.code === "removed" || why.code === "not_let_in";
  const label = t(passing ? "retry" : unwelcome ? "do.ask_back" : "rejoin");
  show(deadEnd(why, over ? undefined : { label, run: route, primary: !unwelcome }));
}

/**
 * The page's files are gone if the server was upgraded meanwhile, so one reload comes first.
 * @param {import("./game.js").Problem} why
 */
function reloadOrExplain(why) {
  if (!reloadOnce()) show(deadEnd(why, { label: t("retry"), run: () => location.reload() }));
}

async function route() {
  const mine = ++turn;
  try {
    const next = await screenHere();
    if (mine === turn) show(next);
    else next.close?.();
  } catch (error) {
    console.error(error);
    reloadOrExplain({ code: "load_failed" });
  }
}

await loadWords("shell");
addEventListener("popstate", route);
addEventListener("tablee:language", () => (screen.reword ?? route)());
route();
