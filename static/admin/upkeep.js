/** The state of retention and backups, and the log of what admins did. */

import { h } from "../shell/dom.js";
import { ask, card, linkButton, session, t, when } from "./parts.js";

/** @param {any} entry */
const line = ({ at, action, subject, address }) =>
  h(
    "li",
    {},
    h("time", {}, when(at)),
    h("span", {}, t(`log.${action}`, { subject }), " ", h("small", {}, address)),
  );

/** @param {any} facts */
const server = ({ version, backups, last_backup, near }) =>
  card(
    t("server.title", { version }),
    near.map((/** @type {any} */ ceiling) => h("p", "complaint", t("server.near", ceiling))),
    h("p", backups === "skipped" ? "complaint" : "", t(`server.backups.${backups}`)),
    last_backup
      ? h("p", "soft", t("server.last", { when: when(last_backup.at), name: last_backup.name }))
      : ["on", "skipped"].includes(backups) && h("p", "complaint", t("server.none")),
  );

/** @param {URLSearchParams} query @returns {Promise<import("./parts.js").Page>} */
export async function upkeep(query) {
  const [{ entries, next }, facts] = await Promise.all([
    ask(`admin/log?${query}`),
    ask("admin/server"),
  ]);
  const count = session.retention_days;
  return {
    title: t("tab.upkeep"),
    body: [
      h(
        "div",
        "columns wide",
        card(
          t("upkeep.retention"),
          h("p", {}, t(count ? "upkeep.days" : "upkeep.for_good", { count })),
          h("p", "soft", t("upkeep.setting")),
        ),
        server(facts),
      ),
      card(t("upkeep.log"), h("ol", "log dated", entries.map(line))),
      h(
        "div",
        "actions",
        query.has("before") && linkButton("upkeep", t("newest")),
        next && linkButton(`upkeep?before=${next}`, t("older")),
      ),
    ],
  };
}
