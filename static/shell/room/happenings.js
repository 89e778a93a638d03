/** Tells a member what has changed around the table: an arrival, a start, a lock. */

import { notify } from "../board/news/notify.js";
import { toast } from "../lib/overlays.js";
import { play } from "../lib/sound.js";
import { isLookingAway, titleNews } from "../lib/title.js";
import { gameName, list, t } from "../words.js";
import { everyone, isAsking, isBot, isHost } from "./people.js";

/** @typedef {import("../game.js").State} State */

/** The people at the table now, each on a device of their own. @param {State} state */
const present = (state) =>
  everyone(state).filter((each) => each.connected && each.plays_on === null && !isBot(each));

/** @param {State} state @param {string} text */
export function tellIfAway({ table }, text) {
  if (!isLookingAway()) return;
  titleNews(text);
  notify(text, table.title || gameName(table.game));
}

/** Returns the function to call with each state. */
export function happenings() {
  /** Someone whose phone sleeps and wakes arrives only once. @type {Set<string>} */
  const met = new Set();
  /** @type {State | undefined} */
  let last;

  /** @param {State} state */
  return (state) => {
    const before = last;
    last = state;
    const arrivals = present(state).filter((each) => {
      const key = `${each.member} ${isAsking(each)}`;
      return !met.has(key) && met.add(key) && each.member !== state.me;
    });
    if (!before) return;
    const friends = arrivals.filter((each) => !isAsking(each)).map(({ name }) => name);
    if (friends.length) {
      const text = t("lobby.arrived", { names: list(friends), count: friends.length });
      if (state.status !== "playing") {
        // On a phone, the end of a long list of people is out of sight.
        toast(text, { kind: "bubble" });
        play("chat");
      }
      tellIfAway(state, text);
    }
    const guest = isHost(state) && arrivals.find(isAsking);
    if (guest) tellIfAway(state, t("banner.knock", { name: guest.name }));
    if (state.status === "playing" && state.match !== before.match) {
      tellIfAway(state, t("lobby.started"));
    }
    if (state.table.locked !== before.table.locked && !isHost(state)) {
      toast(t(state.table.locked ? "lobby.locked" : "lobby.unlocked"), { kind: "bubble" });
    }
  };
}
