/** The dialog that puts this table on a TV, and takes it off again. */

import { h, write } from "../../dom.js";
import { textField } from "../../lib/fields.js";
import { complaint } from "../../lib/layout.js";
import { dialog, offer, toast } from "../../lib/overlays.js";
import { explain } from "../../lib/problems.js";
import { api } from "../../net/api.js";
import { list, t } from "../../words.js";
import { isHost, nameOf } from "../people.js";

/** @param {import("../room.js").Room} room */
export function showOnTv(room) {
  const { code, token } = room;
  const address = h("b", { translate: "no", style: { "overflow-wrap": "anywhere" } });
  const reach = h("p", "soft");
  const { element, input } = textField(t("tv.code"), {
    required: true,
    maxlength: 20,
    autocomplete: "off",
    autocapitalize: "characters",
    enterkeyhint: "go",
  });
  const pair = h("button", { class: "button primary", type: "submit" }, t("tv.pair"));
  const problem = complaint();
  const form = h("form", {}, h("div", "beside", element, pair), problem);
  const [paired, off] = [h("p"), h("div", "buttons")];
  const where = h("p", {}, t("tv.open"), h("br"), address);
  const privacy = h("p", "soft", t("tv.public"));
  const asking = dialog(t("tv.title"), where, reach, form, privacy, paired, off);

  // The server knows an address that other devices can use; this browser may be on localhost.
  api(`tables/${code}`).then((table) => {
    write(address, `${(table.url ?? location.href).replace(/\/t\/[^/]*$/, "")}/tv`);
    if (table.reach === "computer") write(reach, t("reach.computer"));
  });
  form.onsubmit = async (event) => {
    event.preventDefault();
    const answer = await api(`tables/${code}/tvs`, { body: { code: input.value }, token });
    if (answer.problem) return write(problem, explain(answer.problem));
    asking.close();
    toast(t("tv.paired"));
  };
  room.follow(off, (state) => {
    const { tvs } = state.table;
    paired.hidden = !tvs.length;
    write(paired, t("tv.by", { names: list(tvs.map((member) => nameOf(state, member))) }));
    const mayStop = tvs.some((member) => member === state.me || isHost(state));
    offer(off, [mayStop && { label: t("tv.off"), run: () => room.send({ type: "tv_off" }) }]);
  });
}
