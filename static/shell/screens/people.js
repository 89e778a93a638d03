/** Who is at the table, and what the host can do about each. */

import { fill, h, keyed, write } from "../dom.js";
import { icon } from "../lib/icons.js";
import { askFirst, dialog, iconButton, offer } from "../lib/overlays.js";
import { chip, presence } from "../lib/seats.js";
import { t } from "../words.js";

/**
 * @typedef {import("../game.js").State} State
 * @typedef {import("../game.js").Seat | import("../game.js").Spectator} Person
 * @typedef {import("../net/connection.js").Send} Send
 * @typedef {import("../lib/overlays.js").Offer} Offer
 */

/** @param {State} state @returns {Person[]} */
const everyone = (state) => [...state.seats, ...state.table.spectators];

/** @param {State} state */
export const isHost = (state) => state.me === state.table.host;

/** @param {State} state */
export const hostName = (state) =>
  everyone(state).find(({ member }) => member === state.table.host)?.name ?? "";

/** The button that takes a seat or gives one up. @param {State} state @param {Send} send @returns {Offer | false} */
export function seatWish(state, send) {
  const watcher = state.table.spectators.find(({ member }) => member === state.me);
  const now = state.status === "lobby";
  if (watcher ? watcher.claims !== null : !now) return false;
  const type = watcher && !watcher.wants_seat ? "sit" : "stand";
  return { label: t(`do.${type}${now ? "" : "_next"}`), run: () => send({ type }) };
}

/** @param {State} state @param {Person} person @param {Send} send @returns {Offer[]} */
function powersOver(state, person, send) {
  if (!isHost(state)) return [];
  const { member, name } = person;
  const { seats, status } = state;
  const at = seats.findIndex((each) => each.member === member);
  const seat = seats[at];
  const lobby = status === "lobby";
  const other = member !== state.me;
  const gone = seat?.away === "left" || seat?.away === "removed";
  const human = !seat?.bot || !!seat.away;

  /** @param {string} type @param {object} [fields] @param {string} [label] @returns {Offer} */
  const command = (type, fields = { member }, label = t(`do.${type}`)) => ({
    label,
    run: () => send({ type, ...fields }),
  });
  /** @param {number} to @param {"up" | "down"} way @returns {Offer} */
  function move(to, way) {
    const order = seats
      .map((each) => each.member)
      .toSpliced(at, 1)
      .toSpliced(to, 0, member);
    return { ...command("arrange", { order }, t(`do.${way}`)), icon: way };
  }
  const remove = command("remove");
  const removeAsked = () =>
    askFirst(remove.label, t("sure.remove", { name }), () => remove.run?.());
  const free = seats.flatMap((each, index) => {
    const open = each.away ? each.away === "left" || each.away === "removed" : each.bot;
    const label = t("do.give_seat", { name: each.name });
    return open && !seat && status === "playing"
      ? command("give_seat", { member, seat: index }, label)
      : [];
  });
  const starts = state.table.first === member;

  return [
    lobby && at > 0 && move(at - 1, "up"),
    lobby && seat && at < seats.length - 1 && move(at + 1, "down"),
    lobby &&
      seat &&
      command("configure", { first: starts ? null : member }, t(starts ? "do.chance" : "do.first")),
    status === "playing" && seat && other && human && !seat.away && command("hold"),
    ...free,
    other && human && !gone && command("hand_over"),
    other && human && !gone && { label: remove.label, run: removeAsked },
    lobby && !human && remove,
  ].filter((each) => !!each);
}

/** @param {State} state @param {Person} person */
function remarks(state, person) {
  const seated = "colour" in person;
  return [
    person.member === state.me && t("tag.you"),
    person.member === state.table.host && t("tag.host"),
    seated ? presence(person) : t(person.wants_seat ? "tag.wants_seat" : "tag.watching"),
    !seated && !person.connected && t("away.offline"),
    state.status === "lobby" && person.member === state.table.first && t("tag.first"),
    state.status === "lobby" && seated && person.new && t("tag.new"),
    person.wins > 0 && t("wins", { count: person.wins }),
  ].filter(Boolean);
}

/** @param {import("./room.js").Room} room */
export function people(room) {
  const element = h("ul", "people");

  /** @param {Person} person */
  function manage({ member, name }) {
    const row = h("div", "buttons column");
    const asking = dialog(name, row);
    row.addEventListener("click", () => asking.close(), true);
    room.follow(row, (state) => {
      const person = everyone(state).find((each) => each.member === member);
      if (person) offer(row, powersOver(state, person, room.send));
      else asking.close();
    });
  }

  /** @param {Person} person */
  const row = (person) =>
    h(
      "li",
      {},
      h("span", "token"),
      h("span", "caption", h("bdi", {}, person.name), h("small")),
      iconButton("more", t("do.manage", { name: person.name }), () => manage(person)),
    );

  /** @param {State} state */
  function show(state) {
    keyed(
      element,
      everyone(state),
      ({ member, name }) => `${member} ${name}`,
      row,
      (item, person) => {
        const [token, caption, more] = item.children;
        fill(token, "colour" in person ? chip(person.colour) : icon("eye"));
        write(caption.children[1], remarks(state, person).join(" · "));
        item.toggleAttribute("data-absent", !person.connected && !("bot" in person && person.bot));
        more.toggleAttribute("hidden", !powersOver(state, person, room.send).length);
      },
    );
  }
  return { element, show };
}
