/** The lobby: who is here, the invitation, the settings, and Start. */

import { showRules } from "../../board/rules.js";
import { fill, h, keyed, set, write } from "../../dom.js";
import { choice } from "../../lib/fields.js";
import { icon } from "../../lib/icons.js";
import { logo } from "../../lib/layout.js";
import { announce, iconButton, offer } from "../../lib/overlays.js";
import { explain } from "../../lib/problems.js";
import { play } from "../../lib/sound.js";
import { GAMES, linkTo } from "../../net/api.js";
import { gameName, t } from "../../words.js";
import { colourPicker } from "../colours.js";
import { invitation } from "../dialogs/invitation.js";
import { openMenu } from "../dialogs/menu.js";
import { addCompanion } from "../dialogs/names.js";
import { hostAway, hostName, isHost, leftOut, people, seatWish } from "../people.js";
import { doorSettings, paceSettings } from "../settings.js";
import { standings } from "../standings.js";
import { houseRules, playersOf } from "./house.js";
import { lessonOffer } from "./lesson_offer.js";
import { optionEdits } from "./option_edits.js";
import { optionFields } from "./options.js";

/**
 * @typedef {import("../../game.js").State} State
 * @typedef {import("../../game.js").Game} Game
 * @typedef {import("../room.js").Room} Room
 * @typedef {import("../../dom.js").Child} Child
 */

/** @param {string} name @param {Child | Child[]} title @param {...Child} content */
const panel = (name, title, ...content) =>
  h("section", `panel stack ${name}`, h("h2", {}, title), content);

/** @param {Room} room @param {Game} game */
function seating(room, game) {
  const { send } = room;
  const company = people(room);
  const count = h("small");
  const colours = colourPicker(t("lobby.colour"), (colour) =>
    send({ type: "pick_colour", colour }),
  );
  const levels = h("div", { class: "buttons", role: "group", "aria-label": t("lobby.add_bot") });
  const bots = h("div", "field", h("span", "caption", t("lobby.add_bot")), levels);
  const sit = h("div", "buttons");
  offer(
    levels,
    (game.levels ?? ["easy", "normal", "hard"]).map((level) => ({
      label: t(`level.${level}`),
      icon: "plus",
      run: () => send({ type: "add_bot", level }),
    })),
  );
  /** @type {number[] | undefined} */
  let known;

  /** @param {State} state */
  function show(state) {
    const { seats, table, you } = state;
    const free = seats.length < table.max_players;
    for (const { name } of seats.filter(({ member }) => known && !known.includes(member))) {
      announce(t("lobby.joined", { name }));
      play("chat");
    }
    known = seats.map(({ member }) => member);
    company.show(state);
    write(count, `${seats.length} / ${table.max_players}`);
    colours.show(state, you);
    bots.hidden = !isHost(state) || !free;
    offer(sit, [
      (you === null || seats[you].sitting_out) && seatWish(state, send),
      free && addCompanion(state, room),
    ]);
  }
  return {
    element: panel(
      "seating",
      [t("lobby.players"), count],
      company.element,
      sit,
      bots,
      colours.element,
    ),
    show,
  };
}

/** @param {Room} room @param {Game} game */
function settings(room, game) {
  const { send, state } = room;
  const name = state().table.game;
  const games = choice(
    { label: t("lobby.game") },
    GAMES.map((each) => [each, gameName(each)]),
    (game) => send({ type: "configure", game }),
  );
  // Changing the game builds a new lobby. These ids let the room put the focus back on the same
  // button.
  for (const [at, input] of games.element.querySelectorAll("input").entries())
    input.id = `game-${at}`;
  const edits = optionEdits(room, () => show(state()));
  const everyday = game.options.filter((option) => !option.rare);
  const fields = optionFields(name, everyday, edits);
  const house = houseRules(room, game, edits);
  const pace = paceSettings(send);
  const door = doorSettings(send);
  const common = h("fieldset", "options", games.element, fields.elements, pace.element);
  const more = h("details", {}, h("summary", {}, t("lobby.more"), icon("down")), door.element);
  const element = panel("settings", t("lobby.options"), common, house.fold, more);

  /** @param {State} next */
  function show(next) {
    const host = isHost(next);
    common.disabled = games.element.hidden = more.hidden = !host;
    house.show(next, host);
    // A guest sees the note of house rules first. For the host it comes after the controls, so that
    // it doesn't move them.
    if (host) more.before(house.note);
    else element.parentElement?.prepend(house.note);
    games.show(name);
    fields.show(playersOf(next));
    pace.show(next);
    door.show(next);
  }
  return { element, show, commit: edits.commit };
}

/** @param {Room} room @param {Game} game */
function advice({ send }, game) {
  const element = h("div", "advice stack");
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
    keyed(element, isHost(state) ? game.suggest(state) : [], (each) => JSON.stringify(each), note);
  return { element, show };
}

/** @param {Game} game @param {() => void} rules */
function primer(game, rules) {
  const steps = h("ol", "steps");
  const all = h("button", { class: "link", onclick: rules }, t("rules.all"));
  let shown = "";
  /** @param {State} state */
  function show({ table }) {
    if (shown === JSON.stringify(table.options)) return;
    shown = JSON.stringify(table.options);
    const step = game
      .primer(table.options)
      .map(({ picture, text }) => h("li", {}, h("div", "picture", picture), h("p", {}, text)));
    fill(steps, step);
  }
  return { element: panel("primer", t("lobby.primer"), steps, all), show };
}

/** @param {Room} room @param {Game} game @returns {import("../room.js").Scene} */
export function lobby(room, game) {
  const first = room.state();
  const name = first.table.game;
  const title = gameName(name);
  const rules = () => showRules(name, game, room.state().table.options, playersOf(room.state()));
  const lesson = lessonOffer(room, game);
  const form = settings(room, game);
  const parts = [
    advice(room, game),
    seating(room, game),
    primer(game, rules),
    form,
    standings(room, "ever"),
  ];
  const [tips, seats, pictures, options, scores] = parts.map((part) => part.element);
  const heading = h("h1", { dir: "auto" });
  scores.classList.add("panel");
  const invite = panel("inviting", t("invite.friends"), invitation(room.code, true));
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
  // The most useful panel comes first: the invitation for a host, and the players and rules for a
  // guest or for someone who plays against bots.
  const inviting = isHost(first) && !first.seats[1]?.bot && !first.table.matches;
  const order = inviting
    ? [invite, tips, seats, scores, options, pictures]
    : [tips, seats, scores, pictures, options, invite];
  const element = h(
    "div",
    "lobby",
    h(
      "header",
      "bar",
      h("a", { class: "button quiet round", "aria-label": t("home.go"), ...linkTo("/") }, logo()),
      heading,
      h(
        "div",
        "tools",
        iconButton("rules", t("rules.title"), rules),
        room.chat.button(),
        iconButton("menu", t("menu.title"), () => openMenu(room)),
      ),
    ),
    h("main", {}, room.banners.element, h("div", "panels", lesson.element, order)),
    h("footer", {}, why, start),
  );
  let interruption = "";

  /** @param {State} state */
  function showWhy(state) {
    const blocker = state.table.blocker;
    const ready = isHost(state) ? t("lobby.ready") : t("lobby.waiting", { name: hostName(state) });
    const next = isHost(state) ? leftOut(state) || ready : `${ready} ${leftOut(state)}`.trim();
    write(why, interruption || hostAway(state) || (blocker ? explain(blocker, state) : next));
    set(start, { hidden: !isHost(state), "aria-disabled": !!blocker });
  }

  return {
    element,
    show(state) {
      write(heading, state.table.title ? `${title} · ${state.table.title}` : title);
      if (!element.hidden) document.title = `${heading.textContent} · Tablée`;
      set(element, { "data-watching": state.you === null });
      for (const part of parts) part.show(state);
      lesson.show(state);
      showWhy(state);
    },
    close: lesson.close,
    interrupt(text) {
      interruption = text;
      showWhy(room.state());
    },
  };
}
