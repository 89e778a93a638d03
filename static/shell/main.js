/** Shows the screen for the current address. Moving between screens reloads nothing. */

import { focusHeading, h } from "./dom.js";
import { deadEnd } from "./entrance/dead_end.js";
import { home } from "./entrance/home.js";
import { discardEarlyScreen, drawnScreen, Outdated } from "./entrance/hydrate.js";
import { invite } from "./entrance/join.js";
import { lessonScreen } from "./entrance/lesson.js";
import { closeDialogs, toast } from "./lib/overlays.js";
import { useSettingsOf } from "./lib/preferences.js";
import { api, findCode, PATH, reloadOnce } from "./net/api.js";
import { handOver } from "./net/handover.js";
import { become, hasTicket, keepPass, personId, pin, takeTicket, tokenFor } from "./net/person.js";
import { loadRoomStyles, room } from "./room/room.js";
import { loadWords, t } from "./words.js";

/** @typedef {import("./lib/layout.js").Screen} Screen */

/** How often a page looks for a table that it could not find. */
const LOOK_AGAIN_MS = 30_000;

/** @type {Screen} */
let screen = { element: document.getElementById("early") ?? h("div") };
/** How many screens have been asked for. Only the latest is shown. */
let navigations = 0;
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
  if (navigations > 1) focusHeading(next.element);
}

const pathHere = () => location.pathname.slice(PATH.length);

/** The code of the table in the address, or null. */
function codeHere() {
  const path = pathHere();
  if (!path.startsWith("/t/")) return null;
  return findCode(path.slice(3).replaceAll("%20", "")) ?? findCode(path);
}

/** @returns {Promise<Screen>} */
async function screenHere() {
  const [path, code] = [pathHere(), codeHere()];
  const fragment = new URLSearchParams(location.hash.slice(1));
  const secret = fragment.get("key");
  history.replaceState(history.state, "", code ? `${PATH}/t/${code}` : location.pathname);
  pin();
  if (secret !== null) return openKey(secret, code);
  if (path.startsWith("/learn/")) return lessonScreen(path.slice("/learn/".length), route);
  if (!path.startsWith("/t/")) return home(route, fragment.get("daily") ?? undefined);
  if (!code) return deadEnd({ code: "unknown_table" });
  if (hasTicket(code) || tokenFor(code)) return seat(code);

  const drawn = await drawnScreen(`/t/${code}`);
  // The socket waits for a server or a database that is away.
  const member =
    typeof drawn === "string" ? personId() && !isFinal(drawn) : "member" in drawn.dataset;
  return member ? seat(code) : invitation(code, drawn);
}

/** Whether waiting would not help. @param {string} why */
const isFinal = (why) => ["table_closed", "unknown_table", "daily_alone"].includes(why);

/**
 * Adds a key's person to this device, and says who this tab now is.
 * @param {string} secret @param {string | null} code Only a table's key has one.
 * @returns {Promise<Screen>}
 */
async function openKey(secret, code) {
  const answer = await api(code ? `tables/${code}/arrive` : "me/arrive", { body: { secret } });
  if (answer.problem?.code === "bad_link") {
    return deadEnd(answer.problem, code ? { label: t("key.without"), run: route } : undefined);
  }
  if (answer.problem) {
    const run = () => navigate(() => openKey(secret, code));
    return deadEnd(answer.problem, { label: t("retry"), run });
  }
  if (code) takeTicket(answer);
  else become(answer.id);
  discardEarlyScreen();
  const me = await api("me");
  if (me.problem?.code === "unknown_person" && !code) return deadEnd({ code: "needs_cookies" });
  if (!me.problem) {
    await useSettingsOf(/** @type {import("./net/person.js").Person} */ (me));
    toast(t("key.opened", { name: me.name }), { ms: 8000 });
  }
  return screenHere();
}

/** @param {string} code @param {HTMLElement | string} [drawn] Without it, a fresh one is fetched. */
async function invitation(code, drawn) {
  drawn ??= await drawnScreen(`/t/${code}`);
  if (typeof drawn !== "string") return invite(code, drawn, route);
  if (drawn === "table_closed") {
    const { closed_by, reason } = await api(`tables/${code}`);
    return deadEnd({ code: drawn, values: { closed_by, reason } });
  }
  // A table that is unknown now may come back with a backup.
  const looking = setInterval(async () => {
    if (!document.hidden && !(await api(`tables/${code}`)).problem) route();
  }, LOOK_AGAIN_MS);
  const retry = { label: t("retry"), run: route, primary: !isFinal(drawn) };
  return { ...deadEnd({ code: drawn }, retry), close: () => clearInterval(looking) };
}

/** Shows the invitation, with Join already pressed. @param {string} code */
async function askBack(code) {
  const drawn = await drawnScreen(`/t/${code}`);
  if (typeof drawn !== "string")
    drawn.querySelector("[name=join]")?.setAttribute("data-pressed", "");
  return invitation(code, drawn);
}

/** @param {string} code @param {boolean} [reclaim] Take the seat back from whoever claimed it. */
async function seat(code, reclaim = false) {
  await loadRoomStyles();
  return room(code, reclaim, (why, wasIn) => shownOut(code, why, wasIn));
}

/**
 * Shows what comes after a table has closed this page's socket. The tab stays the same person.
 * @param {string} code @param {import("./game.js").Problem} why @param {boolean} wasIn
 */
function shownOut(code, why, wasIn) {
  const join = () => navigate(() => invitation(code));
  /** @param {string} label @param {() => void} run */
  const explain = (label, run, primary = true) => show(deadEnd(why, { label, run, primary }));
  switch (why.code) {
    case "outdated":
    case "load_failed":
      return reloadOrExplain(why);
    case "unknown_person":
      if (!hasTicket(code)) return join();
      // The server has only just issued the ticket, so this browser must be blocking its cookie.
      keepPass();
      return route();
    case "bad_token":
    case "unknown_table":
      return join();
    case "left":
      return wasIn ? explain(t("rejoin"), join) : join();
    case "seat_claimed":
      return explain(t("do.take_back"), () => navigate(() => seat(code, true)));
    case "removed":
    case "not_let_in":
      return explain(t("do.ask_back"), () => navigate(() => askBack(code)), false);
    case "table_closed":
    case "daily_alone":
    case "unknown_match":
    case "signed_out":
    case "erased":
      return show(deadEnd(why));
    case "claim_denied":
    case "seat_reclaimed":
      return explain(t("rejoin"), join);
    default:
      return explain(t("retry"), route);
  }
}

/**
 * The page's files are gone if the server was upgraded meanwhile, so one reload comes first.
 * @param {import("./game.js").Problem} why
 */
function reloadOrExplain(why) {
  if (!reloadOnce()) show(deadEnd(why, { label: t("retry"), run: () => location.reload() }));
}

const route = () => navigate(screenHere);

/** Shows a screen, unless another was asked for meanwhile. @param {() => Promise<Screen>} build */
async function navigate(build) {
  const mine = ++navigations;
  try {
    const next = await build();
    if (mine === navigations) show(next);
    else next.close?.();
  } catch (error) {
    if (error instanceof Outdated) return reloadOrExplain({ code: "outdated" });
    console.error(error);
    reloadOrExplain({ code: "load_failed" });
  }
}

const [adopted] = await Promise.all([handOver(codeHere()), loadWords("shell")]);
if (adopted) discardEarlyScreen();
addEventListener("popstate", route);
addEventListener("tablee:language", () => (screen.reword ?? route)());
route();
