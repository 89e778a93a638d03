/** The page behind an invitation: give a name, then play or watch. */

import { write } from "../dom.js";
import { icon } from "../lib/icons.js";
import { explain } from "../lib/problems.js";
import { api } from "../net/api.js";
import { tokenFor } from "../net/person.js";
import { t } from "../words.js";
import { enterWith, part, personIsGone, preloadTable, takeOver } from "./hydrate.js";

const collator = new Intl.Collator("en", { sensitivity: "base", ignorePunctuation: true });

/** Whether two names differ only in case, accents, spaces or punctuation. @param {string} a @param {string} b */
const readsAs = (a, b) => collator.compare(a, b) === 0;

/**
 * What a link opens, for someone who is not at the table.
 * @param {string} code
 * @param {HTMLElement} screen As the server drew it.
 * @param {() => void} again Builds the screen for the current address again.
 * @returns {import("../lib/layout.js").Screen}
 */
export function invite(code, screen, again) {
  const [form, problem] = [part(screen, "form"), part(screen, ".complaint")];
  const control = (/** @type {string} */ name) => part(form, `[name=${name}]`);
  const [name, password, beginner] = ["player", "secret", "beginner"].map(control);
  const [submit, watch, claim] = ["join", "watch", "claim"].map(control);
  const players = [...screen.querySelectorAll(".about bdi")].map((each) => `${each.textContent}`);
  const guarded = !claim.hidden;
  const locked = claim.classList.contains("primary");
  let queue = form.hasAttribute("data-queue");

  /** @param {string} why A refusal's code, or "". */
  function present(why) {
    queue ||= why === "started" || why === "full";
    write(submit, t(queue ? "invite.queue" : "invite.join"));
    if (why.includes("password")) {
      password.parentElement?.removeAttribute("hidden");
      password.select();
    }
    const listed = players.some((each) => readsAs(each, name.value));
    const known = listed || why === "name_taken";
    claim.hidden = !(guarded || known || why === "seat_connected");
    // Someone whose name is in use may have to go by another at this table.
    if (known) name.parentElement?.removeAttribute("hidden");
    const claiming = known || locked;
    if (claiming !== claim.classList.contains("primary")) lead(claiming);
  }

  /** Puts "That's me" or "Join" first. @param {boolean} claiming */
  function lead(claiming) {
    const [first, second] = claiming ? [claim, submit] : [submit, claim];
    problem.after(first);
    watch.after(second);
    first.classList.add("primary");
    second.classList.remove("primary");
    // Enter presses the form's first submit button.
    claim.type = claiming ? "submit" : "button";
  }

  /** @param {{watch?: boolean, claim?: boolean, queue?: boolean}} how */
  async function join(how) {
    if (!name.value.trim()) {
      write(problem, t("name.needed"));
      return name.focus();
    }
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    if (await personIsGone(screen)) return again();
    const body = {
      name: name.value,
      password: password.value || undefined,
      new: beginner.checked,
      ...how,
    };
    const answer = await api(`tables/${code}/join`, { body, token: tokenFor(code) });
    if (!answer.problem) {
      // The form stays busy, since the table's files may still be loading.
      enterWith(answer);
      return again();
    }
    form.ariaBusy = null;
    form.querySelector(".note")?.remove();
    write(problem, explain(answer.problem));
    present(answer.problem.code);
  }

  present("");
  name.addEventListener("input", () => present(""));
  form.onsubmit = (event) => {
    event.preventDefault();
    join({ queue });
  };
  watch.prepend(icon("eye"));
  watch.onclick = () => join({ watch: true });
  claim.onclick = (event) => {
    event.preventDefault();
    join({ claim: true });
  };
  document.title = `${part(screen, "h1").textContent} · Tablée`;
  preloadTable(`${beginner.dataset.game}`);
  return takeOver(screen);
}
