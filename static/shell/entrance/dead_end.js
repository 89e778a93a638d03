/** The screen that says why a table can't be shown. */

import { h } from "../dom.js";
import { narrowScreen } from "../lib/layout.js";
import { explain } from "../lib/problems.js";
import { linkTo } from "../net/api.js";
import { t } from "../words.js";
import { codeBox } from "./code_box.js";

/** The problems that may be gone at the next try. */
const TEMPORARY = [
  "outdated",
  "offline",
  "unavailable",
  "restarting",
  "too_fast",
  "table_failed",
  "load_failed",
];

/** A closed table says who closed it, and the reason that they gave. @param {import("../game.js").Problem} problem */
function reasons(problem) {
  const { closed_by, reason } = problem.values ?? {};
  if (!t.has(`closed_by.${closed_by}`)) return [h("p", {}, explain(problem))];
  const why = !!reason && h("p", { class: "note", dir: "auto" }, reason);
  return [h("p", {}, t(`closed_by.${closed_by}`)), why];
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
  const needsKey = problem.code === "bad_link" || problem.code === "signed_out";
  const shut = problem.code === "table_closed" ? "code.closed" : "code.shut";
  const usual = TEMPORARY.includes(problem.code) ? "code.wait" : shut;
  const title = t(lost ? "code.unknown" : problem.code === "bad_link" ? "key.wrong" : usual);
  document.title = `${title} · Tablée`;
  const element = narrowScreen(
    h("h1", {}, title),
    ...reasons(problem),
    (lost || needsKey) && codeBox(needsKey),
    way &&
      h("button", { class: onward ? "button primary" : "button", onclick: way.run }, way.label),
    h("a", { class: onward ? "button" : "button primary", ...linkTo("/") }, t("home.go")),
  );
  return { element };
}
