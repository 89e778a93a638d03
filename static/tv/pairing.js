/** The screen that shows a code, and waits for a member to type it. */

import { fill, h, write } from "../shell/dom.js";
import { logo } from "../shell/lib/layout.js";
import { languageButtons } from "../shell/lib/preferences.js";
import { explain } from "../shell/lib/problems.js";
import { api } from "../shell/net/api.js";
import { t as shell } from "../shell/words.js";
import { t } from "./parts.js";

const POLL_MS = 1500;

/**
 * @param {(paired: import("./main.js").Paired) => void} done
 * @returns {import("../shell/lib/layout.js").Screen}
 */
export function pairing(done) {
  const element = h("main", "tv tv-middle");
  const code = h("p", { class: "tv-code", role: "status", translate: "no" });
  const trouble = h("p", { class: "complaint", role: "alert" });
  /** @type {Record<string, string> | null} */
  let mine = null;
  let closed = false;

  async function poll() {
    const answer = await (mine
      ? api(`tvs/${mine.code}`, { token: mine.token })
      : api("tvs", { body: {} }));
    if (closed) return;
    if (mine && answer.table) return done({ code: answer.table, token: mine.token });
    const expired = answer.problem?.code === "unknown_tv";
    if (expired) mine = null;
    else if (!answer.problem) mine ??= { code: answer.code, token: answer.token };
    write(code, mine ? `${mine.code.slice(0, 3)} ${mine.code.slice(3)}` : "");
    write(trouble, answer.problem && !expired ? explain(answer.problem) : "");
    setTimeout(poll, expired ? 0 : POLL_MS);
  }

  function reword() {
    document.title = `${shell("tv.title")} · Tablée`;
    const how = t("how", { menu: shell("menu.title"), item: shell("tv.title") });
    const languages = h("div", "buttons", languageButtons());
    fill(element, logo(), h("h1", {}, t("title")), h("p", {}, how), code, trouble, languages);
  }

  reword();
  poll();
  return {
    element,
    reword,
    close() {
      closed = true;
    },
  };
}
