/** The tables at which this browser has a token. */

import { recall, remember } from "../lib/storage.js";

/** @typedef {{code: string, token: string, gone?: boolean}} Visit */

/** As many as one request can carry, which is how their matches are listed. */
const TABLES_KEPT = 140;

/** Newest first. One that is `gone` cannot be resumed, but may still have matches to show. */
export const visits = () => recall("tables", /** @type {Visit[]} */ ([]));

/** @param {string} code @param {Visit[]} replacement */
function replace(code, ...replacement) {
  const others = visits().filter((visit) => visit.code !== code);
  remember("tables", [...replacement, ...others].slice(0, TABLES_KEPT));
}

/** @param {string} code @param {string} token */
export const keepToken = (code, token) => replace(code, { code, token });

/** @param {string} code */
export const forgetTable = (code) => replace(code);

/** The tab's history entry holds its token too: that outlasts a reload with storage blocked. */
const pinToken = (/** @type {Visit} */ visit) =>
  history.replaceState({ ...history.state, visit }, "");

/** @param {string} code @returns {string | undefined} */
export const tokenFor = (code) =>
  [history.state?.visit, ...(isGuestTab() ? [] : visits())].find(
    (visit) => visit?.code === code && !visit.gone,
  )?.token;

/** A tab for a second person keeps its token to itself, so that the browser stays its owner's. */
const isGuestTab = () => !!history.state?.guest;

/** This tab is now whoever has this token. @param {string} code @param {string} token */
export function adoptToken(code, token) {
  pinToken({ code, token });
  if (!isGuestTab()) keepToken(code, token);
}

/** @param {string} code @param {string} token */
export function retireToken(code, token) {
  history.replaceState({ ...history.state, visit: null }, "");
  if (tokenFor(code) === token) replace(code, { code, token, gone: true });
}

/** @param {string} game */
export const isNewTo = (game) => !recall(`played.${game}`, false);
