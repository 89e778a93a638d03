/** The screen that says why a table can't be shown, and the box that takes any code or link. */

import { h, write } from "../dom.js";
import { textField } from "../lib/fields.js";
import { complaint, narrowScreen } from "../lib/layout.js";
import { explain } from "../lib/problems.js";
import { api, findCode, go, linkTo, PATH } from "../net/api.js";
import { t } from "../words.js";

/**
 * Opens a key, a replay, a lesson or the TV's page, if the text holds such a link. The link may
 * name this server by another of its addresses, so only its end is used.
 * @param {string} text
 */
function openLink(text) {
  const key = /#(key|daily)=[\w-]+/.exec(text)?.[0];
  const page = /\/(replay\/[0-9a-f]+(#[\w=&-]+)?|learn\/\w+|tv(?![\w./-]*\w))/.exec(text)?.[0];
  const code = /\/t\//i.test(text) && findCode(text);
  if (key) go(code ? `/t/${code}${key}` : `/${key}`);
  else if (page && !code) location.assign(PATH + page);
  else return false;
  return true;
}

/** What a TV shows while it waits for a table. */
const TV_CODE = /^\s*[a-z\d]{3}[\s-]*[a-z\d]{3}\s*$/i;

/** The box that takes a code or a pasted link. @param {boolean} [forKey] A key is what is wanted. */
export function codeBox(forKey) {
  const { element, input } = textField(t(forKey ? "key.paste" : "code.label"), {
    placeholder: forKey ? null : "7KQ2M-X9D4F",
    autocomplete: "off",
    autocapitalize: "characters",
    enterkeyhint: "go",
  });
  const problem = complaint();
  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (openLink(input.value)) return;
    if (TV_CODE.test(input.value)) {
      return write(problem, t("code.of_tv", { menu: t("menu.title"), item: t("tv.title") }));
    }
    const code = findCode(input.value);
    if (!code) return write(problem, t("code.malformed"));
    const answer = await api(`tables/${code}`);
    if (answer.problem) write(problem, explain(answer.problem));
    else go(`/t/${code}`);
  }
  const open = h("button", { class: "button", type: "submit" }, t("code.open"));
  return h("form", { onsubmit }, h("div", "beside", element, open), problem);
}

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
  const passing = [
    "outdated",
    "offline",
    "unavailable",
    "restarting",
    "too_fast",
    "table_failed",
    "load_failed",
  ];
  const shut = problem.code === "table_closed" ? "code.closed" : "code.shut";
  const usual = passing.includes(problem.code) ? "code.wait" : shut;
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
