/** The tables that are loaded now, a notice to all of them, and watching one. */

import { followTable } from "../shell/board/scenes.js";
import { tableScreen } from "../shell/board/screen.js";
import { sidesOf, stage } from "../shell/club/facts.js";
import { fill, h, keyed, write } from "../shell/dom.js";
import { textField } from "../shell/lib/fields.js";
import { icon } from "../shell/lib/icons.js";
import { askFirst, iconButton } from "../shell/lib/overlays.js";
import { explain } from "../shell/lib/problems.js";
import { go, refresh, spellCode } from "../shell/net/api.js";
import { gameName, list, number, t as shell } from "../shell/words.js";
import { ask, attempt, button, card, form, linkButton, session, t, tableName } from "./parts.js";

/** @typedef {import("./parts.js").Page} Page */

const EVERY_MS = 3000;

/** @param {any} seat */
function seatWithLag({ name, bot, connected, round_trip_ms }) {
  const lag = round_trip_ms === null ? "…" : `${number(Math.round(round_trip_ms))} ms`;
  const notes = [bot && t("by.bot"), connected ? lag : !bot && shell("away.offline")];
  return h(
    "span",
    { class: "badge", "data-absent": !connected && !bot },
    (bot || !connected) && h("span", "presence", icon(bot ? "bot" : "offline")),
    h("bdi", {}, name),
    h("small", {}, notes.filter(Boolean).join(", ")),
  );
}

/** @param {string} code @param {string} title @param {() => unknown} closed */
export function closeButton(code, title, closed) {
  const verb = t("live.close");
  const warning = t("live.sure", { name: tableName(code, title) });
  return button(verb, () => {
    const reason = textField(t("live.reason"), { autocomplete: "off", maxlength: 280 });
    async function close() {
      await ask(`admin/tables/${code}/close`, "POST", { reason: reason.input.value });
      closed();
      return t("live.closed");
    }
    askFirst(verb, warning, () => attempt(close), reason.element);
  });
}

/** A notice to one table, or without a code, to all. @param {string} [table] */
export function noticeCard(table) {
  const notice = textField(shell("chat.message"), {
    name: "text",
    required: true,
    autocomplete: "off",
  });
  /** @param {object} body */
  async function tell(body) {
    await ask("admin/notice", "POST", { ...body, table });
    notice.input.value = "";
    return t("live.sent");
  }
  return card(
    t(table ? "live.notice_here" : "live.notice"),
    form("beside", shell("chat.send"), (body) => attempt(() => tell(body)), notice.element),
  );
}

/** @param {AbortSignal} leaving @returns {Promise<Page>} */
export async function live(leaving) {
  const rows = h("ul", { class: "panel rows", "data-empty": t("live.none") });
  const count = h("p", "soft");
  const search = textField(t("live.find"), { type: "search", oninput: () => update() });

  /** @param {any} table */
  function row({ code, title }) {
    const actions = h(
      "span",
      "actions",
      linkButton(`tables/${code}`, t("live.about")),
      linkButton(`live/${code}`, t("live.watch")),
      closeButton(code, title, update),
    );
    return h("li", "live", h("span", "caption"), h("span", "people"), actions);
  }

  async function load() {
    const { value } = search.input;
    const found = await ask(`admin/tables?code=${encodeURIComponent(value)}`);
    if (value !== search.input.value) return;
    const { total, sockets, tables } = found;
    write(count, t("live.count", { shown: tables.length, total, sockets }));
    keyed(
      rows,
      /** @type {any[]} */ (tables),
      (table) => `${table.code} ${table.title}`,
      row,
      ({ children }, table) => {
        const { game, status, code, title, seats, spectators } = table;
        fill(
          children[0],
          h("bdi", {}, tableName(code, title)),
          h(
            "small",
            {},
            [title && spellCode(code), gameName(game), shell(`status.${status}`)]
              .filter(Boolean)
              .join(" · "),
          ),
        );
        const audience =
          spectators > 0 && h("small", {}, t("live.spectators", { count: spectators }));
        fill(children[1], seats.map(seatWithLag), audience);
      },
    );
  }

  const update = () =>
    load().catch((problem) =>
      problem.code === "not_admin" ? refresh() : write(count, explain(problem)),
    );

  await load();
  const polling = setInterval(
    () => (leaving.aborted ? clearInterval(polling) : document.hidden || update()),
    EVERY_MS,
  );
  return {
    title: t("live.title"),
    body: [h("div", "short", search.element), count, rows, noticeCard()],
  };
}

/** @param {string} code @param {AbortSignal} leaving @returns {Promise<Page>} */
export async function watch(code, leaving) {
  const title = t("live.table", { code: spellCode(code) });
  const element = h("div", "room");
  /** @type {ReturnType<typeof tableScreen> | undefined} */
  let screen;

  /** @param {string} text @param {...import("../shell/dom.js").Child} more */
  function message(text, ...more) {
    const back = linkButton("live", t("live.title"));
    return h("main", "panel stack gate", h("h1", {}, title), h("p", {}, text), ...more, back);
  }

  /** Who sits where, and the way to their matches. @param {import("../shell/game.js").Tournament} tournament */
  function round(tournament) {
    const tables = sidesOf(tournament, []).map(({ title, players }) =>
      h("p", {}, h("b", {}, title), " · ", list(players.map(({ name }) => name))),
    );
    const path = `matches?table=${code}&tournament=${tournament.n}`;
    const heading = `${shell("club.tournament")} · ${stage(tournament)}`;
    return message(heading, ...tables, linkButton(path, t("tab.matches")));
  }

  /** @type {Parameters<typeof followTable>[2]} */
  const page = {
    holder: element,
    key: ({ match, seats, table }) =>
      match ?? JSON.stringify([seats.map((seat) => seat.name), table.tournament]),
    build({ match, seats, table }, game) {
      screen = undefined;
      if (table.tournament) return { element: round(table.tournament), show() {} };
      const names = list(seats.map((seat) => seat.name));
      if (!match) return { element: message(t("live.lobby", { names })), show() {} };
      screen = tableScreen(table.game, game, async () => ({ type: "refused", code: "not_seated" }));
      screen.tools.append(iconButton("close", t("live.title"), () => go("/admin/live")));
      return screen;
    },
  };
  fill(element, message(shell("connecting")));
  const table = followTable(`admin/${code}`, session.csrf, page, {
    frame() {},
    lost: () => screen?.interrupt(shell("reconnecting")),
    back: () => screen?.interrupt(""),
    shut: (why) => (why.code === "not_admin" ? refresh() : fill(element, message(explain(why)))),
  });
  leaving.addEventListener("abort", table.close);
  return { title, body: [element], whole: true };
}
