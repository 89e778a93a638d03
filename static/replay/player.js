/** The live table's own screen, with a replay's controls. */

import { MOVES_KEPT } from "../shell/board/news/moves.js";
import { showSeal } from "../shell/board/scores.js";
import { tableScreen, WIDE } from "../shell/board/screen.js";
import { h, set, write } from "../shell/dom.js";
import { icon } from "../shell/lib/icons.js";
import { closeDialogs, dialog, iconButton, toast } from "../shell/lib/overlays.js";
import { languageButton } from "../shell/lib/preferences.js";
import { showProblem } from "../shell/lib/problems.js";
import { PATH } from "../shell/net/api.js";
import { t as shell } from "../shell/words.js";
import { matchReview } from "./review.js";
import { showSharing } from "./share.js";
import { movesUpTo, raceInWords, roundStarts, stateAt, t } from "./states.js";

/** @typedef {{at: number, from: import("./states.js").Viewpoint, speed: number}} Place */

/** @param {string} name @param {[unknown, string][]} entries @param {unknown} chosen @param {(value: any) => void} pick */
function menu(name, entries, chosen, pick) {
  const options = entries.map(([value, text]) => h("option", { selected: value === chosen }, text));
  const select = h("select", { class: "input", name }, options);
  select.onchange = () => pick(entries[select.selectedIndex][0]);
  return h("label", "field", h("span", "caption", t(name)), select);
}

/**
 * @param {import("./states.js").Outline} outline
 * @param {import("../shell/game.js").Game} game
 * @param {ReturnType<typeof import("./states.js").viewLoader>} viewAt
 * @param {Place} place Kept up to date, for a rebuild.
 * @param {() => void} rebuild
 * @param {{token?: string, member: boolean}} reader The token is a shared link's.
 */
export function player(outline, game, viewAt, place, rebuild, reader) {
  const { record, moments } = outline;
  const { players, races } = record;
  const last = moments.length - 1;
  const screen = tableScreen(record.game, game);
  const leaving = new AbortController();
  const { token, member } = reader;
  const secret = token && !member ? `&share=${token}` : "";
  /** @type {HTMLElement | undefined} */
  let review;
  let playing = false;
  let shown = -2;
  let alarm = 0;

  /** @param {number} version */
  async function seek(version) {
    clearTimeout(alarm);
    const at = Math.max(0, Math.min(version, last));
    place.at = scrubber.valueAsNumber = at;
    write(counter, `${at} / ${last}`);
    const { view, problem } = await viewAt(at, place.from);
    if (at !== place.at || leaving.signal.aborted) return;
    if (problem) showProblem(problem);
    if (view && at !== shown) show({ ...stateAt(outline, at, place.from), view });
    setPlaying(playing && at < last && !problem);
  }

  /** @param {import("../shell/game.js").BoardState} state */
  function show(state) {
    const at = state.version;
    if (at !== shown + 1) {
      // The awards are drawn from the whole match.
      screen.moves.reset(movesUpTo(outline, at, place.from, at < last ? MOVES_KEPT : Infinity));
      state.events = [];
    }
    shown = at;
    screen.show(state);
    for (const race of races) if (race.version === at) toast(raceInWords(outline, race));
  }

  /** At the match's own pace, less its long silences. @param {boolean} on */
  function setPlaying(on) {
    playing = on;
    clearTimeout(alarm);
    const label = t(on ? "pause" : "play");
    if (label !== toggle.title) toggle.replaceChildren(icon(on ? "pause" : "play"));
    set(toggle, { "aria-label": label, title: label });
    const { at, from, speed } = place;
    const gap = record.actions[at]?.at - (record.actions[at - 1]?.at ?? record.started_at);
    const ms = Math.min(Math.max(gap, moments[at].events.length ? 1200 : 200), 3000);
    // Not at once: browsers limit how often the address changes.
    const link = () => history.replaceState(history.state, "", `#at=${at}&from=${from}${secret}`);
    alarm = on ? setTimeout(() => seek(at + 1), ms / speed) : setTimeout(link, 300);
  }

  /** @param {number} version */
  function stopAt(version) {
    playing = false;
    seek(version);
  }

  function playOrPause() {
    playing = !playing;
    seek(playing && place.at === last ? 0 : place.at);
  }

  function showReview() {
    review ??= matchReview(record.id, {
      token,
      secret,
      open(version) {
        closeDialogs();
        stopAt(version);
      },
    });
    const coached = players.map(({ name, bot }, seat) => {
      const link = { class: "button", href: `#coach=${seat}${secret}` };
      return game.coach && !bot && h("a", link, t("coach.for", { name }));
    });
    dialog(t("review.title"), review, h("div", "buttons", coached));
  }

  const toggle = h("button", { class: "button primary round", onclick: playOrPause });
  const counter = h("span", { class: "soft", "aria-hidden": true });
  const scrubber = h("input", { type: "range", max: last, "aria-label": t("position") });
  scrubber.oninput = () => stopAt(scrubber.valueAsNumber);
  const controls = h(
    "footer",
    "transport",
    iconButton("back", t("back"), () => stopAt(place.at - 1)),
    toggle,
    iconButton("next", t("forward"), () => stopAt(place.at + 1)),
    scrubber,
    counter,
  );
  // A score sheet takes the focus when it comes and goes.
  controls.addEventListener("focusout", ({ target, relatedTarget }) => {
    const taken = /** @type {Element | null} */ (relatedTarget)?.matches(".stage [tabindex='-1']");
    if (taken) setTimeout(() => /** @type {HTMLElement} */ (target).focus());
  });

  const jump = menu(
    "jump",
    /** @type {[unknown, string][]} */ ([
      [null, t("choose")],
      ...roundStarts(outline).map((at, n) => [at, t("round", { round: n + 1 })]),
      [last, t("result")],
      ...races.map((race) => [race.version, raceInWords(outline, race)]),
    ]),
    null,
    (at) => {
      if (at !== null) stopAt(at);
      jump.closest("dialog")?.close();
    },
  );
  const sealed = { seal: record.seal, result: { ...record, ending: record.status } };
  const sides = [["all", t("all")], ["none", t("none")], ...players.map((p, n) => [n, p.name])];
  const panel = h(
    "section",
    "viewing",
    menu("from", /** @type {any} */ (sides), place.from, (from) => {
      place.from = from;
      rebuild();
    }),
    menu(
      "speed",
      [1, 2, 4].map((speed) => [speed, `×${speed}`]),
      place.speed,
      (speed) => Object.assign(place, { speed }),
    ),
    jump,
    outline.flaw && h("p", "complaint", t("flawed")),
    h(
      "div",
      "buttons grid",
      h("button", { class: "button", onclick: showReview }, t("review.title")),
      member &&
        h(
          "button",
          { class: "button", onclick: () => showSharing(record.id, place.at) },
          t("share.title"),
        ),
      h("button", { class: "button", onclick: () => download(record) }, t("download")),
      h("button", { class: "button", onclick: () => showSeal(sealed) }, shell("seal.title")),
      h("button", { class: "button narrow", onclick: screen.showMoves }, shell("moves.title")),
      h("a", { class: "button", href: `${PATH}/` }, shell("home.go")),
      languageButton(),
    ),
  );
  const open = iconButton("menu", t("title"), () => {
    dialog(t("title"), panel).addEventListener("close", () => screen.side.prepend(panel));
  });
  const story = iconButton("flag", t("review.title"), showReview);
  for (const each of [story, open]) each.classList.add("narrow");
  screen.tools.append(story, open);
  screen.side.prepend(panel);

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const busy = /** @type {Element} */ (event.target).closest("input, dialog");
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (busy || event.altKey || event.ctrlKey || event.metaKey) return;
    if (step) {
      // On a menu these would change its choice, which the up and down arrows still do.
      event.preventDefault();
      stopAt(place.at + step);
    } else if (event.key === " " && event.target === document.body) playOrPause();
  }
  addEventListener("keydown", onKey, { signal: leaving.signal });
  seek(place.at);

  return {
    element: h("div", "replay", screen.element, controls),
    focus: () => (WIDE.matches ? panel.querySelector("select") : toggle)?.focus(),
    close() {
      clearTimeout(alarm);
      leaving.abort();
      screen.close();
    },
  };
}

/** From the page, since a link could not carry a shared replay's secret. @param {any} record */
function download(record) {
  const href = URL.createObjectURL(new Blob([JSON.stringify(record)]));
  h("a", { href, download: `tablee-${record.id}.json` }).click();
}
