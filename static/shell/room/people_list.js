/** The list of who is at the table. Each name opens what can be done about that person. */

import { fill, h, keyed, write } from "../dom.js";
import { portrait } from "../lib/characters.js";
import { icon } from "../lib/icons.js";
import { iconButton } from "../lib/overlays.js";
import { chip, presence } from "../lib/seats.js";
import { t } from "../words.js";
import { powersOver, showPerson } from "./dialogs/person.js";
import { requestNumber } from "./door.js";
import { placeInQueue } from "./next_up.js";
import { hasGone, nameOf, playsHere } from "./people.js";

/**
 * @typedef {import("../game.js").State} State
 * @typedef {import("./people.js").Person} Person
 */

/** A longer name would be broken in half a phone's width, so it gets a row to itself. */
const SHORT_NAME = 11;

/**
 * Says whether someone will play in the next match, unless that is obvious.
 * @param {State} state @param {Person} person
 */
function prospect(state, person) {
  const { table } = state;
  const next = table.lineup.includes(person.member);
  if ("bot" in person) {
    if (person.sitting_out) return t("tag.sitting_out");
    const stays = person.connected && !hasGone(person);
    return !next && stays && t("tag.makes_way");
  }
  if (person.claims_member !== null)
    return t("tag.claiming", { number: requestNumber(person.member) });
  if (person.knocking) return t("tag.knocking");
  if (person.plays_on !== null && !table.shareable) return t("companion.unshareable");
  if (next) return t("tag.wants_seat");
  if (!person.connected) return t("tag.absent");
  const place = placeInQueue(state, person.member);
  return place ? t("tag.queue", { place }) : t("tag.watching");
}

/** @param {State} state @param {Person} person */
function remarks(state, person) {
  const { table, status } = state;
  const seated = "bot" in person;
  const lobby = status === "lobby";
  return [
    person.member === state.me && t("tag.you"),
    person.member === table.owner ? t("tag.host") : person.member === table.host && t("tag.deputy"),
    seated && (lobby && !person.connected ? t("tag.absent") : presence(person)),
    person.program && !(seated && person.connected && !person.away) && t("tag.program"),
    person.plays_on !== null &&
      (playsHere(state, person)
        ? t("companion.here")
        : t("companion.with", { name: nameOf(state, person.plays_on) })),
    prospect(state, person),
    person.untimed && t("tag.untimed"),
    lobby && person.member === table.first && t("tag.first"),
    lobby && seated && person.new && t("tag.new"),
    person.wins > 0 && t("wins", { count: person.wins }),
  ];
}

/** The seats, then the queue in its order, then those who watch. @param {State} state */
function inOrder(state) {
  const { queue, spectators } = state.table;
  const place = (/** @type {Person} */ { member }) => queue.indexOf(member) + 1 || queue.length + 1;
  return [...state.seats, ...[...spectators].sort((a, b) => place(a) - place(b))];
}

/** @param {import("./room.js").Room} room */
export function peopleList(room) {
  const element = h("ul", "people");

  /** @param {Person} person */
  const row = (person) =>
    h(
      "li",
      person.name.length > SHORT_NAME ? "wide" : {},
      h("span", "token"),
      h("span", "caption", h("bdi", {}, person.name), h("small")),
      iconButton("more", t("do.manage", { name: person.name }), () => showPerson(room, person)),
    );

  /** @param {State} state */
  function show(state) {
    keyed(
      element,
      inOrder(state),
      ({ member, name }) => `${member} ${name}`,
      row,
      (item, person) => {
        const [token, caption, more] = item.children;
        const playing = "bot" in person || person.wants_seat;
        const face = "bot" in person && person.bot && portrait(person.bot);
        fill(token, face, playing && person.colour ? chip(person.colour) : icon("eye"));
        const said = [
          ...remarks(state, person),
          room.chat.isMuted(person.member) && t("tag.muted"),
        ];
        write(caption.children[1], said.filter(Boolean).join(" · "));
        item.toggleAttribute("data-absent", !person.connected && !("bot" in person && person.bot));
        more.toggleAttribute("hidden", !powersOver(state, person, room).length);
      },
    );
  }
  return { element, show };
}
