/**
 * Seat colours, and the badge that names a player. An element with `data-colour="red"` gets the
 * CSS variables `--colour` and `--on-colour`, a text colour that is readable on it.
 */

import { fill, h, set, svg } from "../dom.js";
import { t } from "../words.js";
import { portrait } from "./characters.js";
import { icon } from "./icons.js";

/** Each colour's symbol, as a path on a square of 24. @type {Record<string, string>} */
export const SYMBOLS = {
  red: "M12 21.5C-4 11 5-2 12 6.5 19-2 28 11 12 21.5",
  blue: "M12 1.5c4 5 7.5 9 7.5 13.5a7.5 7.5 0 0 1-15 0C4.5 10.5 8 6.5 12 1.5",
  green: "M12 2.5 22.5 20.5h-21z",
  yellow: "m12 1 3.2 7.2 7.8.8-5.8 5.3 1.6 7.7-6.8-4-6.8 4 1.6-7.7L1 9l7.8-.8z",
  orange: "m12 1 9 11-9 11-9-11z",
  purple: "M12 2a10 10 0 1 0 10 12A8 8 0 0 1 12 2",
  pink: "M7.5 7.5a4.6 4.6 0 1 1 9 0 4.6 4.6 0 1 1 0 9 4.6 4.6 0 1 1-9 0 4.6 4.6 0 1 1 0-9",
  teal: "M15 1 4 14h6l-1 9 11-13h-6z",
  brown: "M4 4h16v16H4z",
  grey: "M12 2a10 10 0 1 0 .01 0zm0 6a4 4 0 1 1-.01 0z",
};

/** @param {string} colour */
export const colourName = (colour) => t(`colour.${colour}`);

/** The bare symbol, in `currentColor`. @param {string} colour */
export const symbol = (colour) => svg("0 0 24 24", `<path d="${SYMBOLS[colour]}"/>`, "symbol");

/** The symbol on a disc of its colour, 1.5em wide. @param {string} colour */
export const chip = (colour) =>
  h(
    "span",
    { class: "chip", "data-colour": colour, role: "img", "aria-label": colourName(colour) },
    symbol(colour),
  );

/**
 * Says that a seat is a bot's or a program's, or that its player is away. Otherwise it is "".
 * @param {import("../game.js").BoardSeat} seat
 */
export function presence(seat) {
  if (seat.away) return t(`away.${seat.away}`);
  if (seat.bot) return t(`bot.${seat.bot}`);
  if (!seat.connected) return t("away.offline");
  return seat.program ? t("tag.program") : "";
}

/** The picture that goes with `presence`. @param {import("../game.js").BoardSeat} seat */
export const presenceSign = ({ bot, away, connected }) =>
  bot && !away ? portrait(bot) : icon(away ? "bot" : connected ? "program" : "offline");

/**
 * A player's colour, name and presence, on one line that shortens the name to fit. It scales with
 * the font size. Keep it, and call `show` with each state.
 */
export function seatBadge() {
  const element = h("span", "badge");
  let shown = "";

  /** @param {import("../game.js").BoardSeat} seat @param {string} [colour] If it is not the seat's own. */
  function show(seat, colour = seat.colour) {
    const note = presence(seat);
    const look = JSON.stringify([seat.name, colour, note]);
    if (look === shown) return element;
    shown = look;
    const sign = { class: "presence", role: "img", "aria-label": note, title: note };
    fill(
      element,
      chip(colour),
      h("bdi", {}, seat.name),
      note ? h("span", sign, presenceSign(seat)) : null,
    );
    set(element, { "data-bot": seat.bot && seat.name });
    set(element, { "data-absent": !seat.connected && (!seat.bot || !!seat.away) });
    return element;
  }
  return { element, show };
}
