/** The deal of the day: the dialog that offers it, and how a try compares with my friends'. */

import { h } from "../dom.js";
import { characterName } from "../lib/characters.js";
import { copy } from "../lib/links.js";
import { dialog } from "../lib/overlays.js";
import { GAMES, PATH } from "../net/api.js";
import { gameName, language, list, signed, t } from "../words.js";
import { loaded } from "./loaded.js";

/**
 * @typedef {{status: string, scores: number[], winners: number[]}} Result The person comes first.
 * @typedef {{day: string, game: string, code: string | null, result: Result | null}} Deal
 */

/** Today's date where this browser is, written like a deal's. */
function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** @param {string} day @param {Intl.DateTimeFormatOptions} look */
const dayName = (day, look) =>
  new Date(day).toLocaleDateString(language(), { day: "numeric", ...look, timeZone: "UTC" });

/** How far ahead of the best bot the person ended. @param {Result} result */
const margin = ({ scores: [own, ...bots] }) => own - Math.max(...bots);

/** Wins come first, since a game can break a tie in points. @param {Result} a @param {Result} b */
const bestFirst = (a, b) =>
  b.scores.length - a.scores.length ||
  Number(b.winners.includes(0)) - Number(a.winners.includes(0)) ||
  margin(b) - margin(a);

/** Such as "Won, 42 to 30". @param {Result} result */
function outcome({ status, scores: [own, ...bots], winners }) {
  if (status !== "finished") return t(status === "playing" ? "daily.playing" : "daily.stopped");
  const key = winners.includes(0) ? (winners.length > 1 ? "tied" : "won") : "lost";
  return t(`daily.${key}`, { own, other: Math.max(...bots) });
}

/** @param {Result & {name: string}} result */
function resultRow(result) {
  const who = h("span", "caption", h("bdi", {}, result.name), h("small", {}, outcome(result)));
  const lead = !!result.scores.length && h("b", {}, signed(margin(result)));
  return h("li", "entry", who, lead);
}

/**
 * For a try that has ended: the line to copy, and how the people at my tables did.
 * @param {string} day @param {string} game @param {boolean} [withReplay]
 */
export function dailyResults(day, game, withReplay = false) {
  return loaded(`daily/${day}/${game}`, ({ result, match, bots, friends, url }) => {
    const against = bots.length && t("daily.against", { bots: list(bots.map(characterName)) });
    const parts = [t("daily.title"), gameName(game), dayName(day, { month: "short" }), against];
    const value = `${[...parts, outcome(result)].filter(Boolean).join(" · ")} ${url}`;
    const line = h("input", {
      class: "input",
      readonly: true,
      value,
      "aria-label": t("daily.line"),
    });
    const onclick = () => copy(line, t("daily.copied"), t("daily.by_hand"));
    const replay = { class: "link", href: `${PATH}/replay/${match}` };
    const everyone = [{ ...result, name: t("daily.you") }, ...friends].sort(bestFirst);
    return [
      h("div", "beside", line, h("button", { class: "button primary", onclick }, t("daily.copy"))),
      h("h3", {}, t("daily.friends")),
      h("ol", "daily-results", everyone.map(resultRow)),
      !friends.length && h("p", "soft", t("daily.nobody")),
      withReplay && match && h("a", replay, t("sheet.replay")),
    ];
  });
}

/** @param {Deal} deal @param {(deal: Deal) => void} play */
function dealRow(deal, play) {
  const { day, game, result } = deal;
  const ended = !!result && result.status !== "playing";
  const label = t(ended ? "daily.results" : result ? "daily.continue" : "solo.play");
  const title = `${gameName(game)} · ${dayName(day, { month: "long" })}`;
  const onclick = () => (ended ? dialog(title, dailyResults(day, game, true)) : play(deal));
  const look = { class: ended ? "button" : "button primary", "aria-label": `${label}: ${title}` };
  const about = h("span", "caption", gameName(game), result && h("small", {}, outcome(result)));
  return h("div", "entry", about, h("button", { ...look, onclick }, label));
}

/**
 * Today's deals, and folded away those of earlier days that are still open.
 * @param {(deal: Deal) => void} play
 * @param {string} [linked] The day that a friend's link names. It may be tomorrow here.
 */
export function showDaily(play, linked) {
  const body = loaded("daily", (answer) => {
    /** @type {Deal[]} */
    const deals = answer.deals.filter((/** @type {Deal} */ each) => GAMES.includes(each.game));
    const days = [...new Set(deals.map(({ day }) => day))];
    // A browser whose date is wrong still gets a deal.
    const first =
      days.find((day) => day === linked) ?? days.find((day) => day <= today()) ?? days[0];
    const begun = (/** @type {string} */ day) =>
      deals.some((each) => each.day === day && each.code);
    const others = days.filter((day) => day !== first && (day <= today() || begun(day)));
    const open = deals.some(({ day, result }) => day !== first && result?.status === "playing");
    /** @param {string} day */
    function section(day) {
      const rows = deals.filter((each) => each.day === day).map((each) => dealRow(each, play));
      return h("section", {}, h("h3", {}, dayName(day, { weekday: "long", month: "long" })), rows);
    }
    const more = h("summary", "link", t("daily.other_days"));
    return [
      h("p", {}, t("daily.about")),
      !!linked && linked !== first && h("p", "note", t("refusal.daily_closed")),
      section(first),
      !!others.length && h("details", { open }, more, others.map(section)),
    ];
  });
  dialog(t("daily.title"), body);
}
