/** One match. Its log, races and seed come from the record, so only once it has ended. */

import { matchReview } from "../replay/review.js";
import { raceInWords, t as replay, roundStarts, seatsAt, stateAt } from "../replay/states.js";
import { h } from "../shell/dom.js";
import { loadGame } from "../shell/game.js";
import { icon } from "../shell/lib/icons.js";
import { askFirst } from "../shell/lib/overlays.js";
import { chip } from "../shell/lib/seats.js";
import { go, linkTo, PATH, refresh } from "../shell/net/api.js";
import { gameName, isolate, list, number, t as shell, words } from "../shell/words.js";
import { eraseButton } from "./erase.js";
import { closeButton } from "./live.js";
import {
  ask,
  attempt,
  button,
  card,
  facts,
  grid,
  lasted,
  linkButton,
  statusTag,
  t,
  tableName,
  when,
} from "./parts.js";

/**
 * @typedef {import("../replay/states.js").Outline} Outline
 * @typedef {{summary: any, players: any[], options: object, timing: object, first_seat: number,
 *   seal: string, rounds: number[][], seat_changes: any[], members: any[]}} Sheet
 */

/** @param {number} date @param {3} [fractionalSecondDigits] */
const time = (date, fractionalSecondDigits) =>
  when(date, {
    hour: "2-digit",
    minute: "2-digit",
    second: "2-digit",
    hourCycle: "h23",
    fractionalSecondDigits,
  });

/** @param {any} player */
const badge = ({ name, colour }) => h("span", "badge", chip(colour), h("bdi", {}, name));

/** @param {number} at @param {string} text */
const line = (at, text) => h("li", {}, h("time", {}, time(at)), h("span", {}, text));

/** @param {Sheet} sheet */
function seats({ summary, players, first_seat, seat_changes, members }) {
  /** @param {any} who */
  const erasing = ({ member, name }) => eraseButton({ table: summary.table, member }, name);
  const rows = players.map((player, seat) => {
    const won = summary.winners.includes(seat);
    const notes = [
      won && t("match.won"),
      seat === first_seat && t("match.started"),
      player.bot && shell(`bot.${player.bot}`),
    ];
    return h(
      "li",
      { "data-won": won },
      badge(player),
      won && icon("crown"),
      h("span", "soft", notes.filter(Boolean).join(", ")),
      !player.bot && erasing(members.find((each) => each.seat === seat)),
    );
  });
  for (const earlier of members.filter((each) => each.seat === null)) {
    const name = h("span", "badge", h("bdi", {}, earlier.name));
    rows.push(h("li", {}, name, h("span", "soft", t("match.replaced")), erasing(earlier)));
  }
  const changes = seat_changes.map(({ at, change, name, reason }) =>
    line(
      at,
      reason ? `${isolate(name)} · ${shell(`away.${reason}`)}` : shell(`news.${change}`, { name }),
    ),
  );
  return card(
    shell("lobby.players"),
    h("ul", "seated", rows),
    changes.length > 0 && h("ol", "log", changes),
  );
}

/** @param {Sheet} sheet */
function scores({ summary, players, rounds }) {
  const title = t("match.scores");
  if (!rounds.length) return card(title, h("p", "soft", shell("sheet.no_rounds")));
  const head = [
    shell("sheet.player"),
    shell("sheet.total"),
    ...rounds.map((_, n) => shell("sheet.nth", { round: n + 1 })),
  ];
  const rows = players.map((player, seat) => [
    badge(player),
    h("b", {}, number(summary.scores[seat])),
    ...rounds.map((round) => number(round[seat])),
  ]);
  return card(title, grid(title, head, rows));
}

/** @param {Sheet} sheet @param {import("../shell/game.js").Game} game */
function settings({ summary, options, timing }, game) {
  const own = words(summary.game);
  /** @param {string} key @param {string} otherwise */
  const named = (key, otherwise) => (own.has(`option.${key}`) ? own(`option.${key}`) : otherwise);
  /** @param {string} key @param {any} value @returns {string[]} */
  function worded(key, value) {
    const field = game.options.find((each) => each.key === key);
    if (field?.kind === "counts") {
      return Object.entries(value).map(([item, count]) => `${field.name(item)} × ${count}`);
    }
    const plain = (/** @type {any} */ each) =>
      typeof each === "boolean" ? t(`match.${each}`) : `${each}`;
    return [value].flat().map((each) => named(`${key}.${each}`, plain(each)));
  }
  return card(
    shell("lobby.options"),
    facts(
      Object.entries(options).map(([key, value]) => [
        named(`${key}.label`, key),
        list(worded(key, value)) || "–",
      ]),
    ),
    facts(
      Object.entries(timing).map(([key, ms]) => [
        t(`timing.${key}`),
        ms === null ? "∞" : `${number(ms / 1000)} s`,
      ]),
    ),
  );
}

/** @param {string} seal @param {Outline} [outline] */
function fairness(seal, outline) {
  let verdict = h("p", "soft", t("match.secret"));
  if (outline?.flaw) {
    verdict = h(
      "p",
      "complaint",
      replay("flawed"),
      " ",
      h("span", { lang: "en" }, outline.flaw.message),
    );
  } else if (outline) {
    verdict = h("p", "verified", icon("check"), t("match.verified"));
  }
  const entry = (/** @type {string} */ key, /** @type {string} */ value) =>
    h("p", "caption", shell(`seal.${key}`), h("small", {}, h("code", {}, value)));
  return card(
    shell("seal.title"),
    verdict,
    entry("seal", seal),
    outline && entry("seed", outline.record.seed),
    h("p", "soft", shell("seal.about")),
  );
}

/** @param {Outline} outline @param {(version: number) => string} told */
function races(outline, told) {
  const { id, game, races } = outline.record;
  /** @param {any} runner @param {number} version */
  const side = ({ seat, moment, arrival }, version) => [
    seat === null ? t("race.timer") : badge(seatsAt(outline.record, version)[seat]),
    time(moment, 3),
    `+${number(arrival - moment)} ms`,
  ];
  const labels = [shell("sheet.player"), t("race.moment"), t("race.arrival")];
  const each = races.map((/** @type {any} */ race) => {
    const title = raceInWords(outline, race);
    const tried = t("race.tried", {
      name: seatsAt(outline.record, race.version)[race.loser.seat].name,
      action: words(game)(`action.${race.action.kind}`),
    });
    const [head, ...rows] = labels.map((label, n) => [
      label,
      side(race.winner, race.version)[n],
      side(race.loser, race.version)[n],
    ]);
    return h(
      "div",
      "stack",
      h("h3", {}, h("a", { href: `${PATH}/replay/${id}#at=${race.version}` }, title)),
      h("p", "soft", told(race.version), " ", tried),
      grid(title, head, rows),
    );
  });
  return card(
    t("race.title"),
    h("p", "soft", t(each.length ? "race.about" : "race.none")),
    h("div", "columns", each),
  );
}

/** @param {Outline} outline @param {(version: number) => string} told */
function log(outline, told) {
  const { record, moments } = outline;
  const rounds = roundStarts(outline).map((start, n, starts) => {
    const versions = [...moments.keys()].slice(start, starts[n + 1]);
    const lines = versions.map((version) => {
      const { at = record.started_at, source } = record.actions[version - 1] ?? {};
      const text = told(version);
      return text
        ? line(at, t.has(`by.${source}`) ? `${text} (${t(`by.${source}`)})` : text)
        : null;
    });
    const title = h("summary", {}, replay("round", { round: n + 1 }));
    return h("details", { open: starts.length === 1 }, title, h("ol", "log", lines));
  });
  return card(t("match.log"), h("div", {}, rounds));
}

/** @param {string} id @returns {Promise<import("./parts.js").Page>} */
export async function match(id) {
  /** @type {Sheet} */
  const sheet = await ask(`admin/matches/${id}`);
  const { summary } = sheet;
  const [game, outline] = await Promise.all([
    loadGame(summary.game),
    summary.ended_at ? ask(`matches/${id}/replay`) : undefined,
  ]);

  /** @param {number} version */
  function told(version) {
    if (!outline.moments[version]) return "";
    const state = stateAt(outline, version, "all");
    return state.events.flatMap((event) => game.describe(event, state, "record") ?? []).join(" ");
  }

  async function remove() {
    await ask(`admin/matches/${id}`, "DELETE");
    go("/admin/matches");
    return t("match.deleted");
  }

  const verb = t("match.delete");
  const actions = outline
    ? [
        h("a", { class: "button primary", href: `${PATH}/replay/${id}` }, shell("sheet.replay")),
        h("a", { class: "button", href: `${PATH}/api/matches/${id}` }, replay("download")),
        button(verb, () => askFirst(verb, t("match.sure"), () => attempt(remove))),
      ]
    : [
        linkButton(`live/${summary.table}`, t("live.watch")),
        closeButton(summary.table, summary.table_title, refresh),
      ];
  const table = h(
    "a",
    { class: "link", ...linkTo(`/admin/tables/${summary.table}`) },
    tableName(summary.table, summary.table_title),
  );
  return {
    title: `${gameName(summary.game)} · ${when(summary.started_at)}`,
    body: [
      h("p", "people", statusTag(summary.status), lasted(summary), table),
      h("div", "actions", actions),
      h(
        "div",
        "columns wide",
        outline && card(replay("review.title"), matchReview(id, { race: false })),
        scores(sheet),
        fairness(sheet.seal, outline),
        seats(sheet),
        settings(sheet, game),
      ),
      outline && races(outline, told),
      outline && log(outline, told),
    ],
  };
}
