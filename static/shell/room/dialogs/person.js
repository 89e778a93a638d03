/** The dialog behind a name: what this viewer can do about that person or bot. */

import { h } from "../../dom.js";
import { characterCard } from "../../lib/characters.js";
import { choice, toggle } from "../../lib/fields.js";
import { askFirst, dialog, offer } from "../../lib/overlays.js";
import { t } from "../../words.js";
import { colourPicker } from "../colours.js";
import { everyone, hasGone, isAsking, isBot, isHost, playsHere, seatWish } from "../people.js";
import { levelsOf } from "../solo.js";
import { rename } from "./names.js";

/**
 * @typedef {import("../../game.js").State} State
 * @typedef {import("../people.js").Person} Person
 * @typedef {import("../room.js").Room} Room
 * @typedef {import("../../net/connection.js").Send} Send
 * @typedef {import("../../lib/overlays.js").Offer} Offer
 */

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
function forMyself(state, { member }, send) {
  if (member !== state.me) return [];
  const stand = { label: t("do.stand"), run: () => send({ type: "stand" }) };
  const seated = state.status === "lobby" && state.you !== null;
  return [seatWish(state, send), seated && stand].filter((each) => !!each);
}

/** @param {State} state @param {Person} person @param {Room} room @returns {Offer[]} */
function forAnyone(state, person, { chat }) {
  const { member, plays_on } = person;
  if (member === state.me || plays_on === state.me || isAsking(person)) return [];
  const muted = chat.isMuted(member);
  return [{ label: t(muted ? "do.unmute" : "do.mute"), run: () => chat.mute(member, !muted) }];
}

/** @param {State} state @param {Person} person @param {Room} room @returns {Offer[]} */
export const powersOver = (state, person, room) => [
  ...forMyself(state, person, room.send),
  ...forCompanion(state, person, room.send),
  ...forAnyone(state, person, room),
  ...forHost(state, person, room.send),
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

/** Puts a bot of another level in this one's seat. @param {Room} room @param {number} member @param {string} level */
async function replaceBot(room, member, level) {
  const { seats, table } = room.state();
  const at = seats.findIndex((each) => each.member === member);
  if (!(await room.change({ type: "remove", member }))) return;
  if (!(await room.change({ type: "add_bot", level }))) return;
  const now = room.state().seats;
  const added = now.findLast(isBot)?.member;
  const others = now.map((each) => each.member).filter((each) => each !== added);
  room.send({ type: "arrange", order: others.toSpliced(at, 0, /** @type {number} */ (added)) });
  if (table.first === member) room.send({ type: "configure", first: added });
}

/** @param {Room} room @param {Person} person */
export function showPerson(room, { member, name }) {
  const own = member === room.state().me;
  const row = h("div", "buttons column");
  const colours = colourPicker(t(own ? "lobby.colour" : "companion.colour"), (colour) =>
    room.send({ type: "pick_colour", colour, as: own ? undefined : member }),
  );
  const levels = choice(
    { label: t("solo.level") },
    levelsOf(room.game()).map((level) => [level, characterCard(level)]),
    (level) => {
      asking.close();
      replaceBot(room, member, level);
    },
  );
  const asking = dialog(name, colours.element, levels.element, row);
  row.addEventListener("click", () => asking.close(), true);
  room.follow(row, (state) => {
    const person = everyone(state).find((each) => each.member === member);
    if (!person) return asking.close();
    offer(row, powersOver(state, person, room));
    const seat = state.status === "lobby" && "bot" in person && person;
    colours.show(state, seat && (own || playsHere(state, seat)) ? state.seats.indexOf(seat) : null);
    levels.element.hidden = !(seat && isBot(seat) && isHost(state));
    levels.show(seat ? seat.bot : null);
  });
}
