/** The link that shows one replay to someone who is not a member: making it, and withdrawing it. */

import { fill, h } from "../shell/dom.js";
import { toggle } from "../shell/lib/fields.js";
import { link } from "../shell/lib/links.js";
import { dialog, toast } from "../shell/lib/overlays.js";
import { showProblem } from "../shell/lib/problems.js";
import { api } from "../shell/net/api.js";
import { t } from "./states.js";

/** @param {string} id The match's. @param {number} at The move on screen, or 0 to offer none. */
export function showSharing(id, at) {
  let fromHere = at > 0;
  const body = h("div", { class: "stack", tabindex: -1 });
  dialog(t("share.title"), h("p", {}, t("share.about")), body);
  send("GET");

  /** @param {"GET" | "POST" | "DELETE"} method */
  async function send(method) {
    if (body.ariaBusy) return;
    body.ariaBusy = "true";
    const { url, problem } = await api(`matches/${id}/share`, { method });
    body.ariaBusy = null;
    if (problem) return showProblem(problem);
    if (method === "DELETE") toast(t("share.withdrawn"));
    const button = h(
      "button",
      url ? "button" : "button primary",
      t(url ? "share.withdraw" : "share.make"),
    );
    // The other button stood here a moment ago, so the second half of a double tap is ignored.
    button.onclick = ({ detail }) => detail < 2 && send(url ? "DELETE" : "POST");
    const address = h("div", "stack");
    /** @param {boolean} on */
    function showAddress(on) {
      fromHere = on;
      fill(address, link(on ? `${url}&at=${at}` : url));
    }
    const start =
      at > 0 && toggle({ label: t("share.from", { at }) }, showAddress, fromHere).element;
    showAddress(fromHere);
    fill(body, url && [address, start], button, url && h("p", "soft", t("share.shared")));
    body.focus();
  }
}
