/** The server's HTTP API, and the addresses of its pages. */

import { personId } from "./person.js";

const facts = document.documentElement.dataset;

/** What every address starts with: "", or a sub-path such as "/cards". */
export const PATH = facts.path ?? "";
export const BUILD = facts.build;
export const GAMES = facts.games?.split(" ").filter(Boolean) ?? [];

/** The header that says which of the device's people is asking. */
export const asPerson = () => ({ "X-Tablee-Person": personId() ?? "" });

/** A proxy's password needs `Authorization` for itself. @param {string} [token] */
const asCaller = (token) => ({ ...asPerson(), ...(token && { "X-Tablee-Token": token }) });

/**
 * By default a GET, or with a body a POST. It never throws: a failure comes back as `problem`.
 * @param {string} route After `/api/`.
 * @param {{method?: string, body?: object, token?: string, headers?: object}} [request]
 * @returns {Promise<{problem?: import("../game.js").Problem, [field: string]: any}>}
 */
export async function api(route, { body, method = body ? "POST" : "GET", token, headers } = {}) {
  try {
    const answer = await fetch(`${PATH}/api/${route}`, {
      method,
      body: body && JSON.stringify(body),
      headers: {
        ...asCaller(token),
        ...headers,
        ...(body && { "Content-Type": "application/json" }),
      },
    });
    const content = answer.status === 204 ? {} : await answer.json();
    return answer.ok ? content : { problem: content };
  } catch {
    return { problem: { code: "offline" } };
  }
}

/**
 * Saves a route's answer as a file. A plain link could not say which person or token is asking.
 * @param {string} route After `/api/`. @param {string} name @param {string} [token]
 * @returns {Promise<import("../game.js").Problem | undefined>} What went wrong, if anything did.
 */
export async function download(route, name, token) {
  try {
    const answer = await fetch(`${PATH}/api/${route}`, { headers: asCaller(token) });
    if (!answer.ok) return await answer.json();
    const href = URL.createObjectURL(await answer.blob());
    Object.assign(document.createElement("a"), { href, download: name }).click();
  } catch {
    return { code: "offline" };
  }
}

/** Makes a setting follow this tab's person to their other devices. @param {object} body */
export const saveSettings = async (body) => personId() && api("me", { method: "PATCH", body });

/** Builds the screen for the current address again. */
export const refresh = () => void dispatchEvent(new Event("popstate"));

/** Shows another screen without loading a page. @param {string} path @param {object | null} [state] For that screen to read. */
export function go(path, state = null) {
  history.pushState(state, "", PATH + path);
  refresh();
}

/** The attributes of a link that calls `go`. @param {string} path */
export const linkTo = (path) => ({
  href: PATH + path,
  /** @param {MouseEvent} event */
  onclick(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(path);
  },
});

/**
 * Reloads the page to get the server's newer scripts. Returns false if that was already tried, and
 * did not help.
 */
export function reloadOnce() {
  if (history.state?.outdated === BUILD) return false;
  history.replaceState({ ...history.state, outdated: BUILD }, "");
  location.reload();
  return true;
}

/** The code in what was typed or pasted, or null. @param {string} text */
export function findCode(text) {
  const code = (/\/t\/([\w-]+)/i.exec(text)?.[1] ?? text)
    .toUpperCase()
    .replace(/[^\p{L}\d]/gu, "")
    .replace(/O/g, "0")
    .replace(/[IL]/g, "1");
  return /^[0-9A-Z]{10}$/.test(code) ? code : null;
}

/** A table's code in two halves, so that it is easy to read aloud. @param {string} code */
export const spellCode = (code) => `${code.slice(0, 5)}-${code.slice(5)}`;
