/** The screen that says why a table can't be shown, and the box that takes a table's code. */

import { h, write } from "../dom.js";
import { textField } from "../lib/fields.js";
import { complaint, narrowScreen } from "../lib/layout.js";
import { explain } from "../lib/problems.js";
import { api, findCode, go, linkTo } from "../net/api.js";
import { t } from "../words.js";

/** The box that takes a code or a pasted link. */
export function codeBox() {
  const { element, input } = textField(t("code.label"), {
    placeholder: "7KQ2M-X9D4F",
    autocomplete: "off",
    autocapitalize: "characters",
    enterkeyhint: "go",
  });
  const problem = complaint();
  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    const code = findCode(input.value);
    if (!code) return write(problem, t("code.malformed"));
    const answer = await api(`tables/${code}`);
    if (answer.problem) write(problem, explain(answer.problem));
    else go(`/t/${code}`);
  }
  const open = h("button", { class: "button", type: "submit" }, t("code.open"));
  return h("form", { onsubmit }, h("div", "beside", element, open), problem);
}

/**
 * Says why there is no table to show. `way` is the button that offers a next step.
 * @param {import("../game.js").Problem} problem
 * @param {import("../lib/overlays.js").Offer} [way]
 * @returns {import("../lib/layout.js").Screen}
 */
export function deadEnd(problem, way) {
  const onward = way && way.primary !== false;
  const lost = problem.code === "unknown_table";
  const passing = [
    "outdated",
    "offline",
    "unavailable",
    "restarting",
    "too_fast",
    "table_failed",
    "load_failed",
  ];
  const title = t(
    lost ? "code.unknown" : passing.includes(problem.code) ? "code.wait" : "code.shut",
  );
  document.title = `${title} · Tablée`;
  const element = narrowScreen(
    h("h1", {}, title),
    h("p", {}, explain(problem)),
    lost && codeBox(),
    way &&
      h("button", { class: onward ? "button primary" : "button", onclick: way.run }, way.label),
    h("a", { class: onward ? "button" : "button primary", ...linkTo("/") }, t("home.go")),
  );
  return { element };
}
