/** The page behind an invitation: give a name, then play or watch. */

import { h, write } from "../dom.js";
import { loadGame } from "../game.js";
import { textField, toggle } from "../lib/fields.js";
import { offer } from "../lib/overlays.js";
import { explain } from "../lib/problems.js";
import { api } from "../net/api.js";
import { isNewTo, keepToken } from "../net/tokens.js";
import { list, t, words } from "../words.js";
import { complaint, deadEnd, entrance, nameField } from "./layout.js";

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
  const game = await loadGame(table.game);
  const own = words(table.game);
  const name = nameField();
  const password = textField(t("password.label"), { type: "password", autocomplete: "off" });
  const problem = complaint();
  const submit = h("button", { class: "button primary", type: "submit" });
  const others = h("div", "buttons");
  let beginner = isNewTo(table.game);
  const firstTime = toggle(
    { label: t("invite.new", { game: own("name") }) },
    (on) => {
      beginner = on;
    },
    beginner,
  );
  const obstacle = table.status !== "lobby" ? "started" : table.free_seats ? "" : "full";
  const note = h("p", "note");
  let watch = false;

  /** @param {string} why A refusal's code, or "". */
  function present(why) {
    watch ||= why === "started" || why === "full";
    if (why.includes("password")) password.element.hidden = false;
    write(submit, t(watch ? "invite.watch" : "invite.join"));
    // Whoever lost their token finds their own name here, or meets one of these refusals.
    const typed = name.input.value.trim().toLowerCase();
    const listed = table.players.some((/** @type {string} */ each) => each.toLowerCase() === typed);
    const mine = listed || ["name_taken", "locked", "seat_connected"].includes(why);
    offer(others, [
      mine && { label: t("invite.claim"), run: () => join({ claim: true }) },
      !watch && { label: t("invite.only_watch"), icon: "eye", run: () => join({ watch: true }) },
    ]);
  }

  /** @param {{watch?: boolean, claim?: boolean}} how */
  async function join(how) {
    if (!name.input.value.trim()) {
      write(problem, t("name.needed"));
      return name.input.focus();
    }
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    const body = {
      name: name.input.value,
      password: password.input.value || undefined,
      new: beginner,
      ...how,
    };
    const answer = await api(`tables/${table.code}/join`, { body });
    form.ariaBusy = null;
    if (!answer.problem) {
      keepToken(table.code, answer.token);
      return again();
    }
    note.hidden = true;
    write(problem, explain(answer.problem));
    present(answer.problem.code);
    if (answer.problem.code.includes("password")) password.input.select();
  }

  password.element.hidden = !table.password;
  const warning = table.locked ? "locked" : obstacle;
  note.hidden = !warning;
  if (warning) write(note, explain({ code: warning }));
  present(obstacle);
  name.input.addEventListener("input", () => present(""));

  const fields = [name.element, password.element, firstTime.element];
  const form = h("form", "stack", note, fields, problem, submit, others);
  form.onsubmit = (event) => {
    event.preventDefault();
    join({ watch });
  };
  const title = t("invite.title", { game: own("name") });
  const company = t("invite.company", { names: list(table.players), count: table.players.length });
  document.title = `${title} · Tablée`;
  const about = h(
    "div",
    "about",
    h("div", "cover", game.cover()),
    h("h1", {}, title),
    h("p", "soft", own("tagline")),
    table.players.length > 0 && h("p", {}, company),
  );
  return { element: entrance("invite", h("div", "panel", about, form)) };
}
