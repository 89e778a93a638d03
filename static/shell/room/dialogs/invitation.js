/** Links to hand to someone else: the invitation, and the move to another device. */

import { fill, h } from "../../dom.js";
import { icon } from "../../lib/icons.js";
import { link, qr, tableQr } from "../../lib/links.js";
import { dialog, toast } from "../../lib/overlays.js";
import { explain } from "../../lib/problems.js";
import { api, PATH, spellCode } from "../../net/api.js";
import { t } from "../../words.js";

/** @param {string} code @param {boolean} [folded] The QR code is behind a button, on a small screen. */
export function invitation(code, folded = false) {
  const element = h("div", folded ? "invitation folded" : "invitation");
  const spelled = () => h("p", "code", `${t("invite.code")} `, h("b", {}, spellCode(code)));

  /** @param {string} url @param {string} [reach] */
  function show(url, reach) {
    const small = folded && {
      label: t("link.qr"),
      icon: /** @type {const} */ ("qr"),
      run: () => dialog(t("invite.scan"), tableQr(code, url), spelled()),
    };
    const who = h(
      "p",
      `soft reach ${reach}`,
      reach && [icon(reach === "computer" ? "lock" : "eye"), t(`reach.${reach}`)],
    );
    fill(element, tableQr(code, url), h("div", "stack", link(url, small), spelled(), who));
  }
  // The server knows an address that others can use; this browser may be on localhost.
  api(`tables/${code}`).then((table) =>
    show(table.url ?? `${location.origin}${PATH}/t/${code}`, table.reach),
  );
  return element;
}

/** @param {import("../room.js").Room} room */
export async function moveDevice({ code, token }) {
  const answer = await api(`tables/${code}/move`, { body: {}, token });
  if (answer.problem) return toast(explain(answer.problem), { kind: "bad" });
  dialog(
    t("move.title"),
    h("p", {}, t("move.how")),
    qr(answer.qr),
    ...link(answer.url),
    h("p", "soft", t("move.warning")),
  );
}
