/** The link that shows one replay to someone who is not a member: making it, and withdrawing it. */

import { fill, h } from "../shell/dom.js";
import { link } from "../shell/lib/links.js";
import { dialog, toast } from "../shell/lib/overlays.js";
import { explain } from "../shell/lib/problems.js";
import { api } from "../shell/net/api.js";
import { t } from "./states.js";

/** @param {string} id The match's. */
export function showSharing(id) {
  const body = h("div", { class: "stack", tabindex: -1 });
  dialog(t("share.title"), h("p", {}, t("share.about")), body);
  send("GET");

  /** @param {"GET" | "POST" | "DELETE"} method */
  async function send(method) {
    if (body.ariaBusy) return;
    body.ariaBusy = "true";
    const { url, problem } = await api(`matches/${id}/share`, { method });
    body.ariaBusy = null;
    if (problem) return toast(explain(problem), { kind: "bad" });
    if (method === "DELETE") toast(t("share.withdrawn"));
    const button = h(
      "button",
      url ? "button" : "button primary",
      t(url ? "share.withdraw" : "share.make"),
    );
    // The other button stood here a moment ago, so the second half of a double tap is ignored.
    button.onclick = ({ detail }) => detail < 2 && send(url ? "DELETE" : "POST");
    fill(body, url && link(url), button, url && h("p", "soft", t("share.shared")));
    body.focus();
  }
}
