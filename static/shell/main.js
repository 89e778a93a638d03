/** Shows the screen that the address calls for. Moving between screens loads no page. */

import { focusHeading, h } from "./dom.js";
import { deadEnd } from "./entrance.js";
import { home } from "./home.js";
import { invite } from "./invite.js";
import { closeDialogs } from "./overlays.js";
import { room } from "./room.js";
import { api, findCode, PATH, reloadOnce } from "./site.js";
import { keepToken, pinToken, retireToken, tokenFor } from "./visits.js";
import { loadWords, t } from "./words.js";

/** @typedef {import("./entrance.js").Screen} Screen */

/** @type {Screen} */
let screen = { element: h("div") };
let turn = 0;
document.body.prepend(screen.element);

/** @param {Screen} next */
function show(next) {
  screen.close?.();
  closeDialogs();
  screen.element.replaceWith(next.element);
  screen = next;
  scrollTo(0, 0);
  if (turn > 1) focusHeading(next.element);
}

/** @returns {Promise<Screen>} */
async function screenHere() {
  const path = location.pathname.slice(PATH.length);
  if (!path.startsWith("/t/")) return home();
  const code = findCode(path.slice(3).replaceAll("%20", "")) ?? findCode(path);
  if (!code) return deadEnd({ code: "unknown_table" });

  const secret = new URLSearchParams(location.hash.slice(1)).get("move");
  history.replaceState(secret ? null : history.state, "", `${PATH}/t/${code}`);
  if (secret) {
    const answer = await api(`tables/${code}/arrive`, { body: { secret } });
    if (!answer.problem) keepToken(code, answer.token);
    else if (!tokenFor(code)) return deadEnd(answer.problem, { label: t("rejoin"), run: route });
  }

  const token = tokenFor(code);
  if (!token) return invite(code, route);
  pinToken({ code, token });
  keepToken(code, token);
  return room(code, token, (why) => shownOut(code, token, why));
}

/** @param {string} code @param {string} token @param {import("./game.js").Problem} why */
function shownOut(code, token, why) {
  if (why.code === "outdated") return stale();
  const passing = why.code === "replaced" || why.code === "table_failed";
  if (!passing) retireToken(code, token);
  if (why.code === "bad_token") return route();
  const over = why.code === "table_closed" || why.code === "unknown_table";
  show(deadEnd(why, over ? undefined : { label: t(passing ? "retry" : "rejoin"), run: route }));
}

function stale() {
  if (reloadOnce()) return;
  show(deadEnd({ code: "outdated" }, { label: t("retry"), run: () => location.reload() }));
}

async function route() {
  const mine = ++turn;
  try {
    const next = await screenHere();
    if (mine === turn) show(next);
    else next.close?.();
  } catch (error) {
    // A game's files are fetched when needed, and are gone if the server was upgraded meanwhile.
    console.error(error);
    stale();
  }
}

await loadWords("shell");
addEventListener("popstate", route);
addEventListener("tablee:language", () => (screen.reword ?? route)());
route();
