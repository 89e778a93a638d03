/** The owner's corrections to the standings: merging two lines, and removing someone who left. */

import { h } from "../../dom.js";
import { askFirst, dialog, offer } from "../../lib/overlays.js";
import { t } from "../../words.js";

/**
 * @param {import("../room.js").Room} room
 * @param {import("../../lib/standings_table.js").Standing[]} lines
 * @param {() => void} changed
 */
export function tidyStandings(room, lines, changed) {
  /** @param {import("../../net/connection.js").Command[]} commands */
  async function send(...commands) {
    const answers = await Promise.all(commands.map(room.send));
    if (answers.every(({ type }) => type === "ack")) element.close();
    changed();
  }

  /** @param {string} key @param {typeof lines} choices */
  function picker(key, choices) {
    const options = choices.map(({ member, name, matches }) =>
      h("option", { value: member }, `${name} · ${t("standings.matches", { count: matches })}`),
    );
    const select = h("select", { class: "input", required: true }, h("option"), options);
    return { select, field: h("label", "field", h("span", "caption", t(key)), select) };
  }

  const others = lines.filter(({ member }) => member !== room.state().me);
  const [from, into] = [picker("tidy.from", others), picker("tidy.into", lines)];
  const merge = h("button", { class: "button primary", type: "submit" }, t("tidy.merge"));
  const form = h("form", "stack", h("p", {}, t("tidy.about")), from.field, into.field, merge);
  form.onsubmit = (event) => {
    event.preventDefault();
    send({ type: "merge", member: Number(from.select.value), into: Number(into.select.value) });
  };

  const more = h("div", "buttons column");
  offer(
    more,
    lines.flatMap(({ member, name, merged, status }) => {
      const split = () =>
        send(...merged.map((each) => ({ type: "merge", member: each, into: null })));
      const remove = () =>
        askFirst(t("do.remove"), t("tidy.sure", { name }), () => send({ type: "remove", member }));
      return [
        merged.length > 0 && { label: t("tidy.split", { name }), run: split },
        status === "left" && { label: t("tidy.remove", { name }), run: remove },
      ];
    }),
  );
  const element = dialog(t("tidy.title"), lines.length > 1 && form, more);
}
