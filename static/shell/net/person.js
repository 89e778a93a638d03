/**
 * Which of the device's people this tab is. The server knows the device by a cookie. The tab keeps
 * its person's id in its history entry, which outlasts a reload even with storage blocked.
 */

import { remember } from "../lib/storage.js";

/**
 * @typedef {{id: string, name: string, language: string | null, large_print: boolean | null}} Person
 * @typedef {{code: string, token: string}} Pass A table's code, and a token for one of its members.
 */

/** Whom the server drew a page for. @param {Document} page @returns {Person | null} */
export const drawnFor = (page) => JSON.parse(page.documentElement.dataset.person ?? "null");

const drawn = drawnFor(document);

/** `pass` is set only in a browser that blocks cookies. @type {{person?: string, pass?: Pass}} */
const tab = { person: history.state?.person ?? drawn?.id, pass: history.state?.pass };

/** The ticket that was just issued, until a socket has shown whether the cookie works. @type {Pass | undefined} */
let untried;

export const personId = () => tab.person;

/** Writes who this tab is into the present history entry. */
export const pin = () => history.replaceState({ ...history.state, ...tab }, "");

/** @param {string | undefined} person Without one, the tab is whoever the device chose last. */
export function become(person) {
  if (person !== tab.person) tab.pass = untried = undefined;
  tab.person = person;
  pin();
}

/** @param {Record<string, any>} ticket The answer to creating or joining a table. */
export function takeTicket({ code, token, person }) {
  become(person ?? undefined);
  tab.pass = undefined;
  pin();
  untried = { code, token };
}

/** @param {string} code */
export const hasTicket = (code) => untried?.code === code;

export function dropTicket() {
  untried = undefined;
}

/** For a browser without the cookie: this tab opens one table with a token. */
export function keepPass(pass = untried) {
  tab.pass = pass;
  dropTicket();
  pin();
}

/** @param {string} code */
export const tokenFor = (code) => (tab.pass?.code === code ? tab.pass.token : undefined);

/** A person's own settings replace the browser's. @param {Person} person */
export function storeSettings({ language, large_print }) {
  if (language) remember("language", language);
  if (large_print !== null) remember("large_print", large_print);
}

/** Whether the page that the browser loaded was drawn for this tab's person. */
export const drawnForMe = () => drawn?.id === tab.person;

if (drawn && drawnForMe()) storeSettings(drawn);
