/**
 * Messages that stay until they are dealt with: a request to come in, an admin's notice, a pause, a
 * held seat. In a match a banner lies over the news strip, so there is one at a time.
 */

import { h, keyed } from "../dom.js";
import { announce, offer } from "../lib/overlays.js";
import { play } from "../lib/sound.js";
import { list, t } from "../words.js";
import { requestNumber } from "./door.js";
import { myWait } from "./next_up.js";
import { hasGone, hostAway, hostName, isAsking, isHost, nameOf, playsHere } from "./people.js";

/**
 * @typedef {import("../game.js").State} State
 * @typedef {import("../game.js").Spectator} Spectator
 * @typedef {[text: string, ...import("../lib/overlays.js").Offer[]]} Banner
 */

/** @param {import("../net/connection.js").Send} send */
export function banners(send) {
  const element = h("div", "banners");
  /** @type {State | undefined} */
  let last;
  let notice = "";
  let readWait = "";

  /** @param {string} type @param {boolean} primary @param {number} [member] */
  const command = (type, primary, member) => ({
    label: t(`do.${type}`),
    primary,
    run: () => send({ type, member }),
  });

  /** @param {Spectator} guest @param {Spectator[]} asking @param {State} state @returns {Banner} */
  function request({ member, name, claims_member }, asking, { table }) {
    const deny = command("deny", false, member);
    const approve = command("approve", true, member);
    if (claims_member === null) {
      return [t("banner.knock", { name }), { ...approve, label: t("do.let_in") }, deny];
    }
    if (claims_member === table.owner) return [t("banner.claim_owner", { name }), deny];
    const rivals = asking.filter((each) => each.claims_member === claims_member);
    const numbers = list(rivals.map((each) => `${requestNumber(each.member)}`));
    const values = { name, number: requestNumber(member), numbers };
    return [t(rivals.length > 1 ? "banner.claims" : "banner.claim", values), approve, deny];
  }

  /**
   * The banner to show. One that this viewer can answer comes before the others.
   * @param {State} state @returns {Banner | undefined}
   */
  function mostPressing(state) {
    const { seats, table, status, you, me } = state;
    const [host, paused] = [isHost(state), state.paused === "host"];
    const asking = table.spectators.filter(isAsking);
    const own = asking.find(({ member }) => member === me);
    const guest = host && (asking.find(({ connected }) => connected) ?? asking[0]);
    if (guest) return request(guest, asking, state);
    if (notice) {
      return [t("banner.admin", { text: notice }), { label: t("close"), run: () => setNotice("") }];
    }
    if (paused && host) return [t("banner.resume"), command("resume", true)];
    if (status === "playing" && seats[you ?? -1]?.away) {
      return [t("banner.held"), command("take_back", true)];
    }
    const held = seats.filter((seat) => playsHere(state, seat) && seat.away && !hasGone(seat));
    if (status === "playing" && held.length) {
      const run = () => held.map(({ member }) => send({ type: "take_back", as: member }));
      const names = list(held.map(({ name }) => name));
      return [t("companion.held", { names }), { ...command("take_back", true), run }];
    }
    if (own && own.claims_member === table.owner) return [t("door.owner")];
    if (own) {
      const asked = { name: own.name, host: hostName(state), number: requestNumber(own.member) };
      const others = [...seats, ...table.spectators].filter((each) => !isAsking(each));
      const alone = !others.some((each) => each.connected && !("bot" in each && each.bot));
      return [alone ? t("door.alone") : t("banner.claiming", asked)];
    }
    if (paused) {
      const name = nameOf(state, table.paused_by) || hostName(state);
      const key = table.paused_by === me ? "banner.paused_you" : "banner.paused";
      return [hostAway(state, "banner.paused_away") || t(key, { name })];
    }
    const wait = status === "playing" && myWait(state);
    if (wait && wait !== readWait) {
      const run = () => {
        readWait = wait;
        show(last ?? state);
      };
      return [wait, { label: t("close"), run }];
    }
  }

  /** @param {State} state */
  function show(state) {
    if (state.match !== last?.match) readWait = "";
    last = state;
    const banner = mostPressing(state);
    keyed(
      element,
      banner ? [banner] : [],
      ([text]) => text,
      ([text]) => {
        announce(text);
        play("chat");
        return h("div", "banner", h("p", {}, text), h("div", "buttons"));
      },
      (made, [, ...offers]) => offer(made.children[1], offers),
    );
  }

  /** @param {string} text */
  function setNotice(text) {
    notice = text;
    if (last) show(last);
  }
  return { element, show, notice: setNotice };
}
