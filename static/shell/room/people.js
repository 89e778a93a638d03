/** Who is at the table, and what the host can do about each. */

import { fill, h, keyed, write } from "../dom.js";
import { toggle } from "../lib/fields.js";
import { icon } from "../lib/icons.js";
import { askFirst, dialog, iconButton, offer } from "../lib/overlays.js";
import { chip, presence } from "../lib/seats.js";
import { list, t } from "../words.js";
import { colourPicker } from "./colours.js";
import { rename } from "./dialogs/names.js";
import { requestNumber } from "./door.js";

/**
 * @typedef {import("../game.js").State} State
 * @typedef {import("../game.js").Seat} Seat
 * @typedef {Seat | import("../game.js").Spectator} Person
 * @typedef {import("../net/connection.js").Send} Send
 * @typedef {import("../lib/overlays.js").Offer} Offer
 */

/** @param {State} state @returns {Person[]} */
const everyone = (state) => [...state.seats, ...state.table.spectators];

/** Whether a seat's player has left or was removed, and is not just away. @param {Seat} [seat] */
export const hasGone = (seat) => seat?.away === "left" || seat?.away === "removed";

/** @param {State} state */
export const isHost = ({ me, table, seats, you }) =>
  me === table.host || (me === table.owner && seats[you ?? -1]?.away !== "left");

/**
 * Whether this person is a companion who plays on this device.
 * @param {State} state @param {Person} person
 */
export const playsHere = ({ me }, { plays_on }) => plays_on !== null && plays_on === me;

/** @param {State} state @param {number | null} member */
export const nameOf = (state, member) =>
  everyone(state).find((each) => each.member === member)?.name ?? "";

/** @param {State} state */
export const hostName = (state) => nameOf(state, state.table.host);

/** If the host is not there, says how the others will go on. @param {State} state */
export function hostAway(state) {
  const host = everyone(state).find(({ member }) => member === state.table.host);
  return host && !host.connected && !isHost(state) ? t("lobby.host_away", { name: host.name }) : "";
}

/** Says which people have a seat and would not be dealt in, if any. @param {State} state */
export function leftOut({ seats, table }) {
  const out = seats.filter(
    (seat) => !seat.bot && !hasGone(seat) && !table.lineup.includes(seat.member),
  );
  return out.length ? t("lobby.without", { names: list(out.map(({ name }) => name)) }) : "";
}

/** Whether they wait for the host's answer, at the door or for a seat. @param {Person} person */
export const isAsking = (person) =>
  "knocking" in person && (person.knocking || person.claims_member !== null);

/** The button that takes a seat or gives one up. @param {State} state @param {Send} send @returns {Offer | false} */
export function seatWish(state, send) {
  const { seats, table, status, you, me } = state;
  /** @param {string} type @param {string} label */
  const wish = (type, label) => ({ label: t(`do.${label}`), run: () => send({ type }) });
  const watcher = table.spectators.find(({ member }) => member === me);
  if (you !== null)
    return seats[you].sitting_out ? wish("sit", "sit_in") : wish("sit_out", "sit_out");
  if (!watcher || isAsking(watcher)) return false;
  const room = seats.filter(({ bot }) => !bot).length < table.max_players;
  if (watcher.wants_seat) return wish("stand", room ? "stand_next" : "unqueue");
  return wish("sit", !room ? "queue" : status === "lobby" ? "sit" : "sit_next");
}

/** What a device can do for someone who plays on it. @param {State} state @param {Person} person @param {Send} send @returns {Offer[]} */
function forCompanion(state, person, send) {
  const { member, name } = person;
  if (!playsHere(state, person) || ("away" in person && person.away === "removed")) return [];
  /** @type {Send} */
  const sendAs = (command) => send({ ...command, as: member });
  const seat = state.seats.findIndex((each) => each.member === member);
  const asThem = { ...state, me: member, you: seat < 0 ? null : seat };
  const leave = () => sendAs({ type: "leave" });
  const part = () => askFirst(t("companion.part"), t("companion.sure", { name }), leave);
  return [
    state.status === "playing" &&
      !!state.seats[seat]?.away && {
        label: t("do.take_back"),
        run: () => sendAs({ type: "take_back" }),
      },
    { label: t("companion.rename"), run: () => rename(send, name, member) },
    state.table.shareable && seatWish(asThem, sendAs),
    { label: t("companion.part"), run: part },
  ].filter((each) => !!each);
}

/** @param {State} state @param {Person} person @param {Send} send @returns {Offer[]} */
const powersOver = (state, person, send) => [
  ...forCompanion(state, person, send),
  ...forHost(state, person, send),
];

/** @param {State} state @param {Person} person @param {Send} send @returns {Offer[]} */
function forHost(state, person, send) {
  if (!isHost(state) || isAsking(person)) return [];
  const { member, name, untimed, plays_on } = person;
  const { seats, status } = state;
  const at = seats.findIndex((each) => each.member === member);
  const seat = seats[at];
  const lobby = status === "lobby";
  const other = member !== state.me;
  const gone = hasGone(seat);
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
  function removeAsked() {
    let knock = true;
    const keepOut = toggle(
      { label: t("sure.keep_out") },
      (on) => {
        knock = on;
      },
      knock,
    );
    const run = () => send({ type: "remove", member, knock });
    askFirst(remove.label, t("sure.remove", { name }), run, !state.table.knock && keepOut.element);
  }
  const handOver = command("hand_over");
  // Only the owner is asked to confirm. A deputy passes on the controls just until the owner is
  // back.
  const handOverAsked = () =>
    state.me === state.table.owner
      ? askFirst(handOver.label, t("sure.hand_over", { name }), () => handOver.run?.())
      : handOver.run?.();
  const free = seats.flatMap((each, index) => {
    const open = each.away ? hasGone(each) : each.bot;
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
    human &&
      !gone &&
      (seat || untimed) &&
      command("set_untimed", { member, untimed: !untimed }, t(untimed ? "do.timed" : "do.untimed")),
    ...free,
    other &&
      human &&
      !gone &&
      person.connected &&
      plays_on === null && { label: handOver.label, run: handOverAsked },
    other &&
      human &&
      !gone &&
      !playsHere(state, person) && { label: remove.label, run: removeAsked },
    lobby && !human && remove,
  ].filter((each) => !!each);
}

/**
 * Says whether someone will play in the next match, unless that is obvious.
 * @param {State} state @param {Person} person
 */
function prospect({ table }, person) {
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
  const here = table.spectators.filter(({ connected }) => connected).map(({ member }) => member);
  const queue = table.queue.filter((each) => here.includes(each) && !table.lineup.includes(each));
  const place = queue.indexOf(person.member) + 1;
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
    person.plays_on !== null &&
      (playsHere(state, person)
        ? t("companion.here")
        : t("companion.with", { name: nameOf(state, person.plays_on) })),
    prospect(state, person),
    person.untimed && t("tag.untimed"),
    lobby && person.member === table.first && t("tag.first"),
    lobby && seated && person.new && t("tag.new"),
    person.wins > 0 && t("wins", { count: person.wins }),
  ].filter(Boolean);
}

/** The seats, then the queue in its order, then those who watch. @param {State} state */
function inOrder(state) {
  const { queue, spectators } = state.table;
  const place = (/** @type {Person} */ { member }) => queue.indexOf(member) + 1 || queue.length + 1;
  return [...state.seats, ...[...spectators].sort((a, b) => place(a) - place(b))];
}

/** @param {import("./room.js").Room} room */
export function people(room) {
  const element = h("ul", "people");

  /** @param {Person} person */
  function manage({ member, name }) {
    const row = h("div", "buttons column");
    const colours = colourPicker(t("companion.colour"), (colour) =>
      room.send({ type: "pick_colour", colour, as: member }),
    );
    const asking = dialog(name, colours.element, row);
    row.addEventListener("click", () => asking.close(), true);
    room.follow(row, (state) => {
      const person = everyone(state).find((each) => each.member === member);
      if (!person) return asking.close();
      offer(row, powersOver(state, person, room.send));
      const picks = "bot" in person && state.status === "lobby" && playsHere(state, person);
      colours.show(state, picks ? state.seats.indexOf(person) : null);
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
      inOrder(state),
      ({ member, name }) => `${member} ${name}`,
      row,
      (item, person) => {
        const [token, caption, more] = item.children;
        const playing = "bot" in person || person.wants_seat;
        fill(token, playing && person.colour ? chip(person.colour) : icon("eye"));
        write(caption.children[1], remarks(state, person).join(" · "));
        item.toggleAttribute("data-absent", !person.connected && !("bot" in person && person.bot));
        more.toggleAttribute("hidden", !powersOver(state, person, room.send).length);
      },
    );
  }
  return { element, show };
}
