/** Releases 0.1 and 0.2 kept a token for each table in the browser. The server takes them over. */

import { forget, recall, remember } from "../lib/storage.js";
import { api } from "./api.js";
import { become, keepPass } from "./person.js";

/** @typedef {import("./person.js").Pass & {gone?: boolean, offered?: boolean}} Stored */

const MOST_AT_ONCE = 150;

/** @param {any} entry */
const isPass = (entry) => typeof entry?.code === "string" && typeof entry.token === "string";

/** @returns {Stored[]} */
const storedTokens = () => [recall("tables", [])].flat().filter(isPass);

/**
 * A token that the server doesn't know is kept, since its table may come back with a backup. It is
 * offered again at each visit, but only its own table's page waits for the answer.
 * @param {string | null} [code] The table that this tab is opening.
 * @returns {Promise<boolean>} Whether the server now knows more than when it drew the page.
 */
export async function handOver(code) {
  const pinned = isPass(history.state?.visit) ? [history.state.visit] : [];
  const stored = storedTokens();
  const own = pinned[0] ?? stored.find((each) => each.code === code && !each.gone);
  // A tab's own token goes last. It may be a guest's, who must not become the device's first person.
  const handing = send([...stored, ...pinned].slice(-MOST_AT_ONCE));
  if (!own && stored.every((each) => each.offered)) return false;

  const { codes = [], people, problem } = await handing;
  const at = codes.lastIndexOf(own?.code);
  if (at >= 0) {
    history.replaceState({ ...history.state, visit: null }, "");
    become(people[at]);
  } else if (own && problem) keepPass({ code: own.code, token: own.token });
  return codes.length > 0;
}

/** @param {Stored[]} held @returns {ReturnType<typeof api>} */
async function send(held) {
  if (!held.length) return {};
  const tables = held.map(({ code, token }) => ({ code, token }));
  const answer = await api("me/tokens", { body: { tables } });
  if (answer.problem) return answer;
  const left = storedTokens()
    .filter(({ code }) => !answer.codes.includes(code))
    .map((each) => ({ ...each, offered: true }));
  if (left.length) remember("tables", left);
  else forget("tables");
  return answer;
}
