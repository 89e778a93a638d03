/** Playing alone against bots: choosing them, and being dealt in without passing through a lobby. */

import { h } from "../dom.js";
import { characterCard } from "../lib/characters.js";
import { choice } from "../lib/fields.js";
import { askFirst, dialog } from "../lib/overlays.js";
import { recall, remember } from "../lib/storage.js";
import { gameName, list, t } from "../words.js";
import { everyone, isBot, isHost } from "./people.js";

/**
 * @typedef {import("../game.js").State} State
 * @typedef {{game: string, bots: string[]}} Wish The match that someone asks for: its game, and
 *   the level of each bot.
 * @typedef {{levels: string[], least: number, most: number}} Range What a game allows of bots.
 */

/** @param {import("../game.js").Game} game */
export const levelsOf = (game) => game.levels ?? ["easy", "normal", "hard"];

/** @param {State} state */
const botsAt = ({ seats }) => seats.filter(isBot);

/** Whether this viewer hosts a table at which everyone else is a bot. @param {State} state */
export const isSolo = (state) =>
  isHost(state) &&
  state.you !== null &&
  state.seats.length > 1 &&
  everyone(state).length === botsAt(state).length + 1;

/** The bots last chosen for this game. @param {string} game @param {Range} range @returns {string[]} */
export function opponents(game, { levels, least, most }) {
  const level = recall(`played.${game}`, false) ? "normal" : "easy";
  const count = Math.max(least, Math.min(most, 2));
  const chosen = [recall(`opponents.${game}`, /** @type {string[]} */ ([]))].flat();
  const fits = chosen.length >= least && chosen.length <= most;
  return fits && chosen.every((each) => levels.includes(each)) ? chosen : Array(count).fill(level);
}

/** Bots that were seated in the lobby are a choice too. @param {State} state */
export function keepOpponents(state) {
  const levels = botsAt(state).map(({ bot }) => bot);
  if (isSolo(state)) remember(`opponents.${state.table.game}`, levels);
}

/** @param {string[]} bots */
export const describeOpponents = (bots) =>
  t("solo.summary", {
    count: bots.length,
    level: list([...new Set(bots)].map((level) => t(`level.${level}`))),
  });

/** Each choice is remembered at once. @param {string} game @param {Range} range @param {(wish: Wish) => void} play */
export function chooseOpponents(game, range, play) {
  let bots = opponents(game, range);
  /** @param {number} count @param {string} level */
  function pick(count, level) {
    bots = Array(count).fill(level);
    remember(`opponents.${game}`, bots);
    show();
  }
  const counts = choice(
    { label: t("solo.count") },
    [...Array(range.most + 1).keys()].slice(range.least).map((count) => [count, count]),
    (count) => pick(count, bots[0]),
  );
  const levels = choice(
    { label: t("solo.level") },
    range.levels.map((level) => [level, characterCard(level)]),
    (level) => pick(bots.length, level),
  );
  function show() {
    counts.show(bots.length);
    levels.show(new Set(bots).size === 1 ? bots[0] : null);
  }
  function onclick() {
    asking.close();
    play({ game, bots });
  }
  show();
  const go = h("button", { class: "button primary", onclick }, t("solo.play"));
  const asking = dialog(t("solo.title"), counts.element, levels.element, go);
  return asking;
}

/** What the home page asked of the table that is about to open. @type {Map<string, Wish>} */
const wishes = new Map();

/** @param {string} code @param {Wish} wish */
export const leaveWish = (code, wish) => void wishes.set(code, wish);

/** @param {string} code */
export function takeWish(code) {
  const wish = wishes.get(code);
  wishes.clear();
  return wish;
}

/**
 * Sets the table as wished, and starts. A match under way is never ended without asking, and a
 * table that other people have joined is left as it is.
 * @param {import("./room.js").Room} room @param {Wish} wish
 * @returns {Promise<boolean>} Whether a match was dealt.
 */
export async function dealSolo(room, wish) {
  const state = room.state();
  const { table, status } = state;
  const seated = botsAt(state);
  const same = table.game === wish.game && `${seated.map(({ bot }) => bot)}` === `${wish.bots}`;
  if (!isHost(state) || everyone(state).length > seated.length + 1) return false;
  if (status === "playing") {
    const restart = async () => (await room.change({ type: "end" })) && room.playSolo(wish);
    const text = t("solo.unfinished", { game: gameName(table.game) });
    // The question waits for the match to be on screen, since a new scene closes every dialog.
    if (!same) setTimeout(askFirst, 0, t("solo.restart"), text, restart, null, t("solo.finish"));
    return false;
  }
  const changes = [
    { type: "rematch" },
    ...seated.map(({ member }) => ({ type: "remove", member })),
    { type: "configure", game: wish.game },
    ...wish.bots.map((level) => ({ type: "add_bot", level })),
  ];
  const sit = state.table.lineup.includes(state.me ?? -1) ? [] : [{ type: "sit" }];
  for (const command of [...(same ? [] : changes), ...sit, { type: "start" }]) {
    if ((await room.send(command)).type === "refused") return false;
  }
  remember(`opponents.${wish.game}`, wish.bots);
  return true;
}
