/** A part of a page that is drawn from one of the API's answers. */

import { addStyles, fill, h } from "../dom.js";
import { explain } from "../lib/problems.js";
import { api } from "../net/api.js";
import { t } from "../words.js";

/**
 * It is empty until the answer comes. After a failure it says why, and offers to try again.
 * @param {string} route
 * @param {(answer: Record<string, any>) => import("../dom.js").Child[]} draw
 */
export function loaded(route, draw) {
  const element = h("div", "stack");
  async function load() {
    element.ariaBusy = "true";
    const styled = addStyles("shell/styles/me.css").catch(() => {});
    const [answer] = await Promise.all([api(route), styled]);
    element.ariaBusy = null;
    if (!answer.problem) return fill(element, draw(answer));
    const retry = h("button", { class: "button", onclick: load }, t("retry"));
    fill(element, h("p", "complaint", explain(answer.problem)), retry);
  }
  load();
  return element;
}
