/**
 * What stays on screen until it is dealt with: a claim, the operator's word, a pause, a held seat.
 * A banner takes its room from the board, so there is one at a time.
 */

import { h, keyed } from "../dom.js";
import { announce, offer } from "../lib/overlays.js";
import { play } from "../lib/sound.js";
import { hostName, isHost } from "../screens/people.js";
import { t } from "../words.js";

/**
 * @typedef {import("../game.js").State} State
 * @typedef {[text: string, ...import("../lib/overlays.js").Offer[]]} Banner
 */

/** @param {import("../net/connection.js").Send} send */
export function banners(send) {
  const element = h("div", "banners");
  /** @type {State | undefined} */
  let last;
  let notice = "";

  /** @param {string} type @param {boolean} primary @param {number} [member] */
  const command = (type, primary, member) => ({
    label: t(`do.${type}`),
    primary,
    run: () => send({ type, member }),
  });

  /** Those that can be answered come first. @param {State} state @returns {Banner | undefined} */
  function mostPressing(state) {
    const { seats, table, status, you, me } = state;
    const [host, paused] = [isHost(state), state.paused === "host"];
    const claimant = table.spectators.find(
      ({ member, claims }) => seats[claims ?? -1] && (host || member === me),
    );
    const name = seats[claimant?.claims ?? -1]?.name;
    if (claimant && claimant.member !== me) {
      return [
        t("banner.claim", { name }),
        command("approve", true, claimant.member),
        command("deny", false, claimant.member),
      ];
    }
    if (notice) {
      return [t("banner.admin", { text: notice }), { label: t("close"), run: () => setNotice("") }];
    }
    if (paused && host) return [t("paused.host"), command("resume", true)];
    if (status === "playing" && seats[you ?? -1]?.away) {
      return [t("banner.held"), command("take_back", true)];
    }
    if (claimant) return [t("banner.claiming", { name, host: hostName(state) })];
    if (paused) return [t("banner.paused", { name: hostName(state) })];
  }

  /** @param {State} state */
  function show(state) {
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
