/** The box that takes a table's code, or any link to this server. */

import { h, write } from "../dom.js";
import { textField } from "../lib/fields.js";
import { complaint } from "../lib/layout.js";
import { explain } from "../lib/problems.js";
import { api, findCode, go, PATH } from "../net/api.js";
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

/** @param {boolean} [forKey] Its label asks for a key, and not for a code. */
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
