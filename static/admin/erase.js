/** Erasing a name. The question says what would go and what would stay, as the server finds it. */

import { fill, h } from "../shell/dom.js";
import { toggle } from "../shell/lib/fields.js";
import { askFirst } from "../shell/lib/overlays.js";
import { list } from "../shell/words.js";
import { ask, attempt, oneAtATime, refresh, t } from "./parts.js";

/** @param {any} preview @param {boolean} everywhere */
function consequences({ names, lookalikes, shared, ...counts }, everywhere) {
  const mentions = ["chat_lines", "titles", "notices"]
    .filter((place) => counts[place])
    .map((place) => t(`erase.${place}`, { count: counts[place] }));
  const goes = [
    names.length > 0 && t("erase.names", { names: list(names) }),
    mentions.length > 0 && t("erase.mentions", { places: list(mentions) }),
  ];
  const stays = [
    lookalikes.length > 0 && t("erase.lookalikes", { names: list(lookalikes) }),
    shared.length > 0 && t("erase.shared", { names: list(shared) }),
    !everywhere && t("erase.elsewhere"),
    t("erase.unrecognised"),
    t("erase.copies"),
  ];
  /** @param {string} key @param {(string | false)[]} lines */
  const part = (key, lines) => [
    h("h3", {}, t(key)),
    h(
      "ul",
      "bullets",
      lines.map((line) => line && h("li", {}, line)),
    ),
  ];
  return [...part("erase.goes", goes), ...part("erase.stays", stays)];
}

/** At one table, or at all of them. @param {string} name @param {string} [table] */
export const erase = (name, table) =>
  attempt(async () => {
    /** @param {boolean} lookalikes */
    const preview = (lookalikes) => ask("admin/erase/preview", "POST", { name, table, lookalikes });
    const exact = await preview(false);
    const wide = exact.lookalikes.length ? await preview(true) : exact;
    if (!wide.tables && !wide.notices) throw { code: "unknown_name" };

    let lookalikes = true;
    const details = h("div", "stack", consequences(wide, !table));
    const also = toggle(
      { label: t("erase.also", { names: list(exact.lookalikes) }) },
      (on) => {
        lookalikes = on;
        fill(details, consequences(on ? wide : exact, !table));
      },
      lookalikes,
    );

    async function run() {
      const { tables } = await ask("admin/erase", "POST", { name, table, lookalikes });
      refresh();
      return t("upkeep.erased", { count: tables });
    }
    askFirst(
      t("upkeep.erase"),
      t(table ? "upkeep.sure_here" : "upkeep.sure", { name }),
      () => attempt(run),
      h("div", "stack", wide !== exact && also.element, details),
    );
  });

/** @param {string} name @param {string} table */
export const eraseButton = (name, table) =>
  h(
    "button",
    { class: "link", onclick: oneAtATime(() => erase(name, table)) },
    t("upkeep.erase"),
    h("span", "sr-only", ` ${name}`),
  );
