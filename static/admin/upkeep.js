import { h } from "../shell/dom.js";
import { textField } from "../shell/lib/fields.js";
import { askFirst } from "../shell/lib/overlays.js";
import { ask, attempt, card, form, linkButton, refresh, session, t, when } from "./parts.js";

/** At one table, or at all of them. @param {string} name @param {string} [table] */
export function erase(name, table) {
  async function run() {
    const { tables } = await ask("admin/erase", "POST", { name, table });
    refresh();
    return t("upkeep.erased", { count: tables });
  }
  const warning = t(table ? "upkeep.sure_here" : "upkeep.sure", { name });
  askFirst(t("upkeep.erase"), warning, () => attempt(run));
}

/** @param {any} entry */
const line = ({ at, action, subject, address }) =>
  h(
    "li",
    {},
    h("time", {}, when(at)),
    h("span", {}, t(`log.${action}`, { subject }), " ", h("small", {}, address)),
  );

/** @param {URLSearchParams} query @returns {Promise<import("./parts.js").Page>} */
export async function upkeep(query) {
  const { entries, next } = await ask(`admin/log?${query}`);
  const name = textField(t("filter.name"), { name: "name", required: true, autocomplete: "off" });
  const count = session.retention_days;
  return {
    title: t("tab.upkeep"),
    body: [
      h(
        "div",
        "columns wide",
        card(
          t("upkeep.name"),
          h("p", "soft", t("upkeep.about")),
          form("beside", t("upkeep.erase"), (values) => erase(values.name), name.element),
        ),
        card(
          t("upkeep.retention"),
          h("p", {}, t(count ? "upkeep.days" : "upkeep.for_good", { count })),
          h("p", "soft", t("upkeep.setting")),
        ),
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
