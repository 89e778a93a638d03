/** The page behind an invitation: give a name, then play or watch. */

import { h, write } from "../dom.js";
import { loadGame } from "../game.js";
import { passwordField, toggle } from "../lib/fields.js";
import { offer } from "../lib/overlays.js";
import { explain } from "../lib/problems.js";
import { api } from "../net/api.js";
import { adoptToken, isNewTo } from "../net/tokens.js";
import { list, t, words } from "../words.js";
import { earlyPage, takeOver } from "./hydrate.js";
import { complaint, deadEnd, entrance, nameField } from "./layout.js";

const collator = new Intl.Collator("en", { sensitivity: "base", ignorePunctuation: true });

/** Whether two names differ only in case, accents, spaces or punctuation. @param {string} a @param {string} b */
const readsAs = (a, b) => collator.compare(a, b) === 0;

/** What a visitor should know before they ask to come in, or "". @param {Record<string, any>} table */
function notice({ locked, knock, status, free_seats }) {
  if (locked) return t("refusal.locked");
  const seats =
    status === "playing"
      ? t("refusal.started")
      : !free_seats
        ? t("invite.full")
        : status === "over" && t("invite.between");
  return [seats, knock && t("invite.knock")].filter(Boolean).join(" ");
}

/** The same as in the server's `early_invite.html`. @param {string} game */
function blankForm(game) {
  const label = t("invite.new", { game: words(game)("name") });
  const firstTime = toggle({ label }, () => {}, isNewTo(game));
  const submit = h("button", { class: "button primary", type: "submit" });
  return h("form", "stack", nameField().element, firstTime.element, submit);
}

/**
 * What a link opens, for someone who has no token.
 * @param {string} code
 * @param {() => void} again Looks at this address afresh.
 * @returns {Promise<import("./layout.js").Screen>}
 */
export async function invite(code, again) {
  const table = await api(`tables/${encodeURIComponent(code)}`);
  if (table.problem) {
    const final = table.problem.code === "unknown_table";
    return deadEnd(table.problem, final ? undefined : { label: t("retry"), run: again });
  }
  if (table.closed) return deadEnd({ code: "table_closed" });
  const game = await loadGame(table.game);
  const own = words(table.game);
  const early = earlyPage();
  const form = early?.querySelector("form") ?? blankForm(table.game);
  const [name, beginner, submit] = /** @type {HTMLInputElement[]} */ ([...form.elements]);
  const password = passwordField({ class: "input masked" });
  const problem = complaint();
  const others = h("div", "buttons");
  const note = h("p", "note");
  let queue = table.status !== "lobby" || !table.free_seats;

  /** @param {string} why A refusal's code, or "". */
  function present(why) {
    queue ||= why === "started" || why === "full";
    if (why.includes("password")) password.element.hidden = false;
    write(submit, t(queue ? "invite.queue" : "invite.join"));
    // Whoever lost their token finds their own name here, unless the names are not shown.
    const listed = table.players.some((/** @type {string} */ each) => readsAs(each, name.value));
    const guarded = table.password || table.knock || table.locked;
    const mine = listed || guarded || why === "name_taken" || why === "seat_connected";
    offer(others, [
      mine && { label: t("invite.claim"), run: () => join({ claim: true }) },
      { label: t("invite.only_watch"), icon: "eye", run: () => join({ watch: true }) },
    ]);
  }

  /** @param {{watch?: boolean, claim?: boolean, queue?: boolean}} how */
  async function join(how) {
    if (!name.value.trim()) {
      write(problem, t("name.needed"));
      return name.focus();
    }
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    const body = {
      name: name.value,
      password: password.input.value || undefined,
      new: beginner.checked,
      ...how,
    };
    const answer = await api(`tables/${table.code}/join`, { body });
    form.ariaBusy = null;
    if (!answer.problem) {
      adoptToken(table.code, answer.token);
      return again();
    }
    note.hidden = true;
    write(problem, explain(answer.problem));
    present(answer.problem.code);
    if (answer.problem.code.includes("password")) password.input.select();
  }

  password.element.hidden = !table.password;
  const warning = notice(table);
  note.hidden = !warning;
  write(note, warning);
  present("");
  name.addEventListener("input", () => present(""));

  form.prepend(note);
  name.parentElement?.after(password.element);
  submit.before(problem);
  submit.after(others);
  form.onsubmit = (event) => {
    event.preventDefault();
    join({ queue });
  };
  const invitation = t("invite.title", { game: own("name") });
  const title = table.title || invitation;
  const company = t("invite.company", { names: list(table.players), count: table.players.length });
  document.title = `${title} · Tablée`;
  const about = h(
    "div",
    "about",
    h("div", "cover", game.cover()),
    h("h1", { dir: "auto" }, title),
    h("p", "soft", table.title ? invitation : own("tagline")),
    table.players.length > 0 && h("p", {}, company),
  );
  if (!early) return { element: entrance("invite", h("div", "panel", about, form)) };
  form.previousElementSibling?.replaceWith(about);
  return takeOver(early);
}
