/** What stays on screen until it is dealt with: a pause, a held seat, a claim, the operator's word. */

import { h, keyed } from "./dom.js";
import { announce, offer } from "./overlays.js";
import { hostName, isHost } from "./people.js";
import { play } from "./sound.js";
import { t } from "./words.js";

/**
 * @typedef {import("./game.js").State} State
 * @typedef {[text: string, ...(import("./overlays.js").Offer | false)[]]} Banner
 */

/** @param {import("./connection.js").Send} send */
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

  /** @param {State} state @returns {Generator<Banner>} */
  function* wanted(state) {
    const host = isHost(state);
    if (notice)
      yield [t("banner.admin", { text: notice }), { label: t("close"), run: () => setNotice("") }];
    if (state.status === "playing" && state.seats[state.you ?? -1]?.away) {
      yield [t("banner.held"), command("take_back", true)];
    }
    if (state.paused === "host") {
      const text = t(host ? "paused.host" : "banner.paused", { name: hostName(state) });
      yield [text, host && command("resume", true)];
    }
    for (const { member, claims } of state.table.spectators) {
      const name = state.seats[claims ?? -1]?.name;
      if (name === undefined) continue;
      if (member === state.me) yield [t("banner.claiming", { name, host: hostName(state) })];
      else if (host) {
        yield [
          t("banner.claim", { name }),
          command("approve", true, member),
          command("deny", false, member),
        ];
      }
    }
  }

  /** @param {State} state */
  function show(state) {
    last = state;
    keyed(
      element,
      [...wanted(state)],
      ([text], at) => `${at} ${text}`,
      ([text]) => {
        announce(text);
        play("chat");
        return h("div", "banner", h("p", {}, text), h("div", "buttons"));
      },
      (banner, [, ...offers]) => offer(banner.children[1], offers),
    );
  }

  /** @param {string} text */
  function setNotice(text) {
    notice = text;
    if (last) show(last);
  }
  return { element, show, notice: setNotice };
}
