/**
 * The lobby. Its first screen has the invitation, the presets, who is here, and Start. Everything
 * else is one level down.
 */

import { showRules } from "../../board/rules.js";
import { fill, h, keyed, set, write } from "../../dom.js";
import { icon } from "../../lib/icons.js";
import { offer } from "../../lib/overlays.js";
import { explain } from "../../lib/problems.js";
import { setTitle } from "../../lib/title.js";
import { gameName, t } from "../../words.js";
import { entrants, nextMeeting, severalTables } from "../club.js";
import { invitation } from "../dialogs/invitation.js";
import { showStandings, showTable } from "../dialogs/table.js";
import { nextUp } from "../next_up.js";
import { hostAway, hostName, isHost } from "../people.js";
import { lobbyBar } from "./bar.js";
import { lessonOffer } from "./lesson_offer.js";
import { playersOf } from "./presets.js";
import { seating } from "./seating.js";
import { setup } from "./setup.js";

/**
 * @typedef {import("../../game.js").State} State
 * @typedef {import("../../game.js").Game} Game
 * @typedef {import("../room.js").Room} Room
 * @typedef {import("../../dom.js").Child} Child
 */

/** @param {string} name @param {Child | Child[]} title @param {...Child} content */
const panel = (name, title, ...content) =>
  h("section", `panel stack ${name}`, h("h2", {}, title), content);

/** @param {Room} room */
function inviting(room) {
  const locked = h("p", "soft reach computer", icon("lock"), t("lobby.locked"));
  const element = panel("inviting", t("invite.friends"), invitation(room.code, true), locked);
  /** @param {State} state */
  function show({ table }) {
    locked.hidden = !table.locked;
  }
  return { element, show };
}

/** The buttons that open the standings and the dialog "This table". @param {Room} room */
function further(room) {
  const element = h("div", "buttons menu further");
  /** @param {State} state */
  function show(state) {
    const help = t(isHost(state) ? "menu.about.table_host" : "menu.about.table");
    const run = () => showStandings(room);
    offer(element, [
      state.table.matches > 0 && { label: t("standings.title"), icon: "crown", run },
      { label: t("menu.table"), icon: "table", help, run: () => showTable(room) },
    ]);
  }
  return { element, show };
}

/** The game's tips for the host, one at a time. @param {Room} room @param {Game} game */
function advice({ send }, game) {
  const element = h("aside", "advice");
  /** @param {import("../../game.js").Suggestion} suggestion */
  const note = ({ text, options, pace }) =>
    h(
      "div",
      "note",
      icon("bulb"),
      h("p", {}, text),
      h(
        "button",
        { class: "button", onclick: () => send({ type: "configure", options, pace }) },
        t("lobby.apply"),
      ),
    );
  /** @param {State} state */
  const show = (state) =>
    keyed(
      element,
      isHost(state) ? game.suggest(state).slice(0, 1) : [],
      (each) => JSON.stringify(each),
      note,
    );
  return { element, show };
}

/** @param {Game} game @param {() => void} rules */
function primer(game, rules) {
  const steps = h("ol", "steps");
  const all = h("button", { class: "link", onclick: rules }, t("rules.all"));
  const heading = h("h2", {}, t("lobby.primer"));
  let shown = "";
  /** @param {State} state */
  function show({ table }) {
    if (shown === JSON.stringify(table.options)) return;
    shown = JSON.stringify(table.options);
    const step = game
      .primer(table.options)
      .map(({ picture, text }) => h("li", {}, h("div", "picture", picture), h("p", {}, text)));
    fill(steps, step);
    heading.hidden = steps.hidden = step.length === 0;
  }
  return { element: h("section", "panel stack primer", heading, steps, all), show };
}

/** @param {Room} room @param {Game} game @returns {import("../room.js").Scene} */
export function lobby(room, game) {
  const first = room.state();
  const name = first.table.game;
  const title = gameName(name);
  const rules = () => showRules(name, game, room.state().table.options, playersOf(room.state()));
  const lesson = lessonOffer(room, game);
  const form = setup(room, game);
  const parts = [
    inviting(room),
    form,
    seating(room),
    advice(room, game),
    further(room),
    primer(game, rules),
  ];
  const [invite, playing, seats, tips, more, pictures] = parts.map((part) => part.element);
  const [meeting, tables] = [nextMeeting(room), severalTables(room, form.commit)];
  const heading = h("h1", { dir: "auto" });
  const why = h("p", { id: "why", role: "status" });
  const start = h(
    "button",
    {
      class: "button primary",
      "aria-describedby": why.id,
      // A match must not be dealt with options other than those that the host has just typed.
      onclick: async () => (await form.commit()) && room.start(),
    },
    icon("play"),
    t("lobby.start"),
  );
  // The people come after the host's controls, so that an arrival moves none of them.
  const columns = isHost(first)
    ? [
        [invite, playing],
        [seats, meeting.element, form.note, more],
      ]
    : [
        [meeting.element, seats, playing, form.note],
        [invite, more],
      ];
  const panels = [...columns.map((column) => h("div", "stack", column)), pictures];
  const element = h(
    "div",
    "lobby",
    lobbyBar(room, heading, rules),
    h("main", {}, room.banners.element, h("div", "panels", lesson.element, panels)),
    tips,
    h("footer", {}, tables.element, why, start),
  );
  let interruption = "";

  /** @param {State} state */
  function showWhy(state) {
    const blocker = state.table.blocker;
    const count = state.table.max_players;
    const own =
      entrants(state).length > count ? t("lobby.take_turns", { count }) : t("lobby.ready");
    const ready = isHost(state) ? own : t("lobby.waiting", { name: hostName(state) });
    const next = isHost(state) ? nextUp(state) || ready : `${ready} ${nextUp(state)}`.trim();
    write(why, interruption || hostAway(state) || (blocker ? explain(blocker, state) : next));
    set(start, { hidden: !isHost(state), "aria-disabled": !!blocker });
  }

  return {
    element,
    show(state) {
      write(heading, state.table.title || title);
      heading.classList.toggle("long", state.table.title.length > 12);
      if (!element.hidden) setTitle(state.table.title ? `${title} · ${state.table.title}` : title);
      set(element, { "data-watching": state.you === null });
      for (const part of [...parts, meeting, tables]) part.show(state);
      lesson.show(state);
      showWhy(state);
    },
    close() {
      lesson.close();
      form.close();
    },
    interrupt(text) {
      interruption = text;
      showWhy(room.state());
    },
  };
}
