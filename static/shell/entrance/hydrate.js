/**
 * The home page and the invitation are drawn by the server (app/web/templates/). This module
 * fetches them, and attaches their handlers without replacing any element, because a finger may be
 * on one of their controls.
 */

import { loadGame } from "../game.js";
import { header } from "../lib/layout.js";
import { shareSettings, useSettingsOf } from "../lib/preferences.js";
import { showOthers } from "../me/others.js";
import { api, asPerson, BUILD, PATH } from "../net/api.js";
import { loadScript } from "../net/files.js";
import { become, drawnFor, drawnForMe, personId, takeTicket } from "../net/person.js";
import { loadLobbyAndMatch, loadRoomStyles } from "../room/room.js";
import { language } from "../words.js";
import { prefill } from "./early.js";

/** The server was upgraded after this page was loaded. */
export class Outdated extends Error {}

/**
 * The screen at this path, or the code of a problem. The screen that came with the page is used
 * once, and later ones are fetched.
 * @param {string} path
 * @returns {Promise<HTMLElement | string>}
 */
export async function drawnScreen(path) {
  const early = document.getElementById("early");
  const fits = early?.dataset.path === path && early.lang === language() && drawnForMe();
  const person = fits && drawnFor(document);
  if (person) shareSettings(person);
  const screen = fits ? early : await fetchScreen(path);
  return typeof screen === "string" ? screen : (screen.dataset.problem ?? screen);
}

/** The screen that came with the page is out of date, so it must not be used. */
export const discardEarlyScreen = () => document.getElementById("early")?.removeAttribute("id");

/**
 * Whether the screen names someone who has since been forgotten or signed out, in another tab.
 * Going on would create them anew, so this tab stops being them.
 * @param {HTMLElement} screen
 */
export async function personIsGone(screen) {
  const gone = screen.querySelector(".who") && (await api("me")).problem?.code === "unknown_person";
  if (gone) become(undefined);
  return !!gone;
}

/** This tab is now the ticket's person. @param {Record<string, any>} ticket */
export function enterWith(ticket) {
  const newcomer = ticket.person !== personId();
  takeTicket(ticket);
  if (newcomer) shareSettings();
}

/** This tab is now the device's person by that name, who may be new. @param {string} name */
export async function introduce(name) {
  const answer = await api("me/people", { body: { name } });
  if (!answer.problem) {
    become(answer.id);
    shareSettings();
  }
  return answer;
}

/** @param {string} path @returns {Promise<HTMLElement | string>} */
async function fetchScreen(path) {
  const [asker, headers] = [personId(), { ...asPerson(), "Accept-Language": language() }];
  // The Back button would otherwise show this copy of the page, whoever the tab is by then.
  const html = await fetch(PATH + path, { headers, cache: "no-store" })
    .then((answer) => answer.text())
    .catch(() => "");
  const page = new DOMParser().parseFromString(html, "text/html");
  const screen = page.getElementById("early");
  if (!screen) return "offline";
  if (page.documentElement.dataset.build !== BUILD) throw new Outdated();
  const person = drawnFor(page);
  if (person && asker === personId()) {
    become(person.id);
    await useSettingsOf(person);
  }
  prefill(screen);
  return document.adoptNode(screen);
}

/**
 * Finds an element that the template always has.
 * @param {Element} within @param {string} selector
 */
export const part = (within, selector) =>
  /** @type {HTMLInputElement} */ (within.querySelector(selector));

/** Starts to load what a table of this game needs. A failure is shown later, at the table. @param {string} name */
export function preloadTable(name) {
  Promise.allSettled([loadGame(name), loadRoomStyles()]);
}

/**
 * Call it once the controls have their handlers: it repeats a click that was made before they had
 * them.
 * @param {HTMLElement} screen
 * @returns {import("../lib/layout.js").Screen}
 */
export function takeOver(screen) {
  // Every table needs this, whatever its game. A failure is shown later, at the table.
  loadLobbyAndMatch().catch(() => {});
  screen.removeAttribute("id");
  screen.onclick = screen.oninput = null;
  screen.querySelector("header")?.replaceWith(header());
  screen.querySelector("[name=not_me]")?.addEventListener("click", showOthers);
  for (const cover of screen.querySelectorAll(".cover:empty")) {
    const loading = loadGame(`${cover.getAttribute("data-game")}`).catch(() => null);
    loading.then((game) => cover.append(game?.cover?.() ?? ""));
  }
  const meetings = screen.querySelectorAll("[data-meeting]");
  if (meetings.length) {
    // The page works without its dates.
    loadScript("shell/club/dates.js").then(
      ({ showMeetings }) => showMeetings(meetings),
      () => {},
    );
  }
  const pressed = /** @type {HTMLElement | null} */ (screen.querySelector("[data-pressed]"));
  pressed?.removeAttribute("data-pressed");
  // It waits until the screen is shown, which closes any dialog.
  setTimeout(() => pressed?.click());
  return { element: screen };
}
