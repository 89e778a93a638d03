/**
 * Loads the scripts for tournaments, seasons and meetings when they are first needed. They are in
 * ../club, and a table that has none of these never fetches them.
 */

import { addStyles, h } from "../dom.js";
import { toast } from "../lib/overlays.js";
import { recall, remember } from "../lib/storage.js";
import { loadScript } from "../net/files.js";
import { t } from "../words.js";
import { everyone, isHost } from "./people.js";

/**
 * @typedef {import("../game.js").State} State
 * @typedef {import("./room.js").Room} Room
 * @typedef {import("./room.js").Scene} Scene
 * @typedef {typeof import("../club/club.js")} Club
 */

/** @returns {Promise<Club>} */
export async function loadClub() {
  const loading = [loadScript("shell/club/club.js"), addStyles("shell/styles/club.css")];
  return (await Promise.all(loading))[0];
}

/** @param {(club: Club) => void} use */
const withClub = (use) => loadClub().then(use, () => toast(t("page_failed"), { kind: "bad" }));

/** Whether this person asks to be dealt into the next round. @param {import("./people.js").Person} person */
export const wantsToPlay = (person) =>
  !person.sitting_out && ("wants_seat" in person ? person.wants_seat : !person.bot);

/** Those who would play if a tournament started now. @param {State} state */
export const entrants = (state) =>
  everyone(state).filter((each) => each.connected && wantsToPlay(each));

/** @param {State} state */
const podiumKey = ({ table }) => `${table.code} ${table.tournament?.n}`;

/** Whether the tournament takes the lobby's place, on this device. @param {State} state */
export const showsTournament = (state) =>
  !!state.table.tournament &&
  (state.table.tournament.status !== "over" || recall("podium", "") !== podiumKey(state));

/** Goes back to the lobby, without waiting for the host to take everyone there. @param {Room} room */
export function leavePodium(room) {
  remember("podium", podiumKey(room.state()));
  room.redraw();
}

/**
 * A part of the lobby that is fetched and built when it is first wanted.
 * @param {Room} room @param {(state: State) => boolean} wanted
 * @param {(club: Club) => {element: HTMLElement, show: (state: State) => void}} build
 */
function whenWanted(room, wanted, build) {
  const element = h("div", { class: "club-part", hidden: true });
  /** @type {ReturnType<typeof build> | undefined} */
  let part;
  let asked = false;

  /** @param {State} state */
  function show(state) {
    part?.show(state);
    element.hidden = !part || !!part.element.hidden || !wanted(state);
    if (asked || !wanted(state)) return;
    asked = true;
    withClub((club) => {
      part = build(club);
      element.append(part.element);
      show(room.state());
    });
  }
  return { element, show };
}

/** @param {Room} room */
export const nextMeeting = (room) =>
  whenWanted(
    room,
    ({ table }) => table.meeting !== null,
    (club) => club.meetingPanel(room),
  );

/** @param {Room} room @param {() => Promise<unknown>} ready Resolves to false to hold the start back. */
export const severalTables = (room, ready) =>
  whenWanted(
    room,
    (state) => isHost(state) && entrants(state).length > state.table.max_players,
    (club) => club.tournamentOffer(room, ready),
  );

/** The buttons of the dialog "This table". @param {Room} room @param {State} state */
export function clubOffers(room, state) {
  const { status, me, table } = state;
  const free = status !== "playing" && (table.tournament?.status ?? "over") === "over";
  /** @param {string} label @param {"planTournament" | "showCompetitions" | "showMeeting"} open */
  const opens = (label, open) => ({ label, run: () => withClub((club) => club[open](room)) });
  return [
    isHost(state) && free && opens(t("club.tournament"), "planTournament"),
    (me === table.owner || table.matches > 0) && opens(t("season.all"), "showCompetitions"),
    (isHost(state) || (table.meeting ?? 0) > Date.now()) &&
      opens(t("meeting.title"), "showMeeting"),
  ];
}

/**
 * The scene for a tournament.
 * @param {Room} room @param {Scene} scene What to show until its files are here.
 * @param {(why: import("../game.js").Problem) => void} failed
 * @returns {Scene}
 */
export function tournament(room, scene, failed) {
  const element = h("div", {}, scene.element);
  let trouble = "";
  let closed = false;
  loadClub().then(
    ({ evening }) => {
      if (closed) return;
      scene = evening(room, room.game());
      element.replaceChildren(scene.element);
      scene.interrupt(trouble);
      scene.show(room.state());
    },
    (why) => closed || failed(why),
  );
  return {
    element,
    show: (state) => scene.show(state),
    interrupt(text) {
      trouble = text;
      scene.interrupt(text);
    },
    close() {
      closed = true;
      scene.close?.();
    },
  };
}
