/** One match of a tournament, on a socket of its own. Whatever else is done goes to the main table. */

import { followTable } from "../board/scenes.js";
import { write } from "../dom.js";
import { dialog, iconButton, offer, toast } from "../lib/overlays.js";
import { PATH } from "../net/api.js";
import { personId } from "../net/person.js";
import { banners } from "../room/banners.js";
import { followers } from "../room/followers.js";
import { tellIfAway } from "../room/happenings.js";
import { match } from "../room/match/match.js";
import { everyone } from "../room/people.js";
import { replies } from "../room/replies.js";
import { list, t } from "../words.js";
import { membersHere, ownTable, stage } from "./facts.js";
import { overview } from "./overview.js";

/**
 * @typedef {import("../game.js").State} State
 * @typedef {import("../room/room.js").Room} Room
 */

/** The commands that a side table takes. */
const ITS_OWN = ["act", "ready", "wait", "take_back", "hold", "end"];
const ENDING_MS = 15_000;
const WELCOME_MS = 6000;

/**
 * @param {Room} main @param {string} code
 * @param {HTMLElement} holder The match replaces this element's children.
 * @param {object} page
 * @param {(show: () => void) => void} page.enter The match is ready. This must call `show`.
 * @param {(ended: boolean) => void} page.leave Time to go back, and whether the match has ended.
 */
export function sideTable(main, code, holder, { enter, leave }) {
  const playing = ownTable(main.state()) === code;
  const person = personId();
  const dialogs = followers();
  /** @type {State | undefined} */
  let latest;
  /** @type {import("../room/room.js").Scene | undefined} */
  let scene;
  let lingering = 0;

  /** The match's state, with the main table's host and door. @returns {State} */
  function state() {
    const own = /** @type {State} */ (latest);
    const { host, owner, locked, knock } = main.state().table;
    return { ...own, table: { ...own.table, host, owner, locked, knock } };
  }

  /** @type {Room["send"]} */
  const send = (command) => (ITS_OWN.includes(command.type) ? sideReplies : main).send(command);
  const back = () => leave(!!latest?.result);

  function showOverview() {
    const { element, show } = overview(main);
    const { tournament } = main.state().table;
    dialog(tournament ? stage(tournament) : "", element);
    main.follow(element, show);
  }

  /** @type {Room} */
  const room = {
    ...main,
    code,
    send,
    state,
    follow: (part, show) => dialogs.add(part, show, state()),
    banners: banners(send),
    side: {
      main,
      button: playing
        ? iconButton("crown", t("club.tournament"), showOverview)
        : iconButton("back", t("club.to_ranking"), back),
      aftermath: (sheet) => (ended) => {
        // A match that was stopped because the whole tournament ended does not count.
        const goesOn = main.state().table.tournament?.status !== "over";
        const tie = goesOn && ended.result?.ending === "ended" ? `${t("club.tie")} ` : "";
        write(sheet.note, tie + t("club.back_soon"));
        offer(sheet.buttons, [
          { label: t("club.to_ranking"), primary: true, run: back },
          { label: t("sheet.replay"), href: `${PATH}/replay/${ended.match}` },
        ]);
      },
    },
  };

  /** Says where this device's players sit, and against whom. @param {State} first */
  function welcome({ seats }) {
    const { round, tables = [] } = main.state().table.tournament ?? {};
    const here = membersHere(main.state());
    const rivals = seats.filter(({ member }) => !here.includes(member));
    const names = list((rivals.length ? rivals : seats).map(({ name }) => name));
    const n = tables.findIndex((each) => each.code === code) + 1;
    const text = t("club.welcome", { round, n, names });
    toast(text, { kind: "bright", ms: WELCOME_MS });
    tellIfAway(main.state(), text);
  }

  /** Shows what depends on the main table too: the banners, and any open menu. */
  function refresh() {
    if (!latest) return;
    const now = state();
    const seated = now.seats.map(({ member }) => member);
    // A banner may name the host, or ask them about someone at the main table's door.
    const spectators = /** @type {import("../game.js").Spectator[]} */ (
      everyone(main.state()).filter(({ member }) => !seated.includes(member))
    );
    room.banners.show({ ...now, table: { ...now.table, spectators } });
    dialogs.show(now);
  }

  /** @param {State} next @param {unknown} _game @param {() => void} show */
  function around(next, _game, show) {
    const first = !latest;
    // A page that comes back after the ending has no reason to stop here.
    if (first && next.result) return leave(true);
    latest = next;
    if (first) enter(show);
    else show();
    if (first && playing) welcome(next);
    if (next.result) lingering ||= setTimeout(back, ENDING_MS);
    refresh();
  }

  /** @type {Parameters<typeof followTable>[2]} */
  const page = {
    holder,
    key: ({ you }) => `${you}`,
    build(_, game) {
      scene = match(room, game);
      return scene;
    },
    around,
  };
  const table = followTable(code, main.token ?? (() => ({ person })), page, {
    shut: back,
    lost: () => scene?.interrupt(t("reconnecting")),
    back: () => scene?.interrupt(""),
    frame(frame) {
      if (frame.code === "storage_paused") scene?.interrupt(t("storage_paused"));
      else if (frame.code === "admin") room.banners.notice(frame.text);
      else if (frame.code === "won_race") sideReplies.wonRace(frame);
    },
  });
  const sideReplies = replies(table, state, main.game);

  return {
    code,
    refresh,
    close() {
      clearTimeout(lingering);
      table.close();
    },
  };
}
