/** The page behind an invitation: give a name, then play or watch. */

import { write } from "../dom.js";
import { icon } from "../lib/icons.js";
import { explain } from "../lib/problems.js";
import { api } from "../net/api.js";
import { adoptToken } from "../net/tokens.js";
import { t } from "../words.js";
import { deadEnd } from "./dead_end.js";
import { drawnScreen, part, preloadTable, takeOver } from "./hydrate.js";

const collator = new Intl.Collator("en", { sensitivity: "base", ignorePunctuation: true });

/** Whether two names differ only in case, accents, spaces or punctuation. @param {string} a @param {string} b */
const readsAs = (a, b) => collator.compare(a, b) === 0;

/**
 * What a link opens, for someone who has no token.
 * @param {string} code
 * @param {() => void} again Builds the screen for the current address again.
 * @returns {Promise<import("../lib/layout.js").Screen>}
 */
export async function invite(code, again) {
  const screen = await drawnScreen(`/t/${code}`);
  if (typeof screen === "string") {
    const final = screen === "unknown_table" || screen === "table_closed";
    return deadEnd({ code: screen }, final ? undefined : { label: t("retry"), run: again });
  }
  const [form, problem] = [part(screen, "form"), part(screen, ".complaint")];
  const control = (/** @type {string} */ name) => part(form, `[name=${name}]`);
  const [name, password, beginner] = ["player", "secret", "beginner"].map(control);
  const [submit, watch, claim] = ["join", "watch", "claim"].map(control);
  const players = [...screen.querySelectorAll(".about bdi")].map((each) => `${each.textContent}`);
  const guarded = !claim.hidden;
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
    claim.hidden = !(guarded || listed || why === "name_taken" || why === "seat_connected");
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
      password: password.value || undefined,
      new: beginner.checked,
      ...how,
    };
    const answer = await api(`tables/${code}/join`, { body });
    if (!answer.problem) {
      // The form stays busy, since the table's files may still be loading.
      adoptToken(code, answer.token);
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
  claim.onclick = () => join({ claim: true });
  document.title = `${part(screen, "h1").textContent} · Tablée`;
  preloadTable(`${beginner.dataset.game}`);
  return takeOver(screen);
}
