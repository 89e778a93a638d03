/** A table's link, QR code and code, to hand to someone else. */

import { fill, h } from "../../dom.js";
import { icon } from "../../lib/icons.js";
import { link, tableQr } from "../../lib/links.js";
import { dialog } from "../../lib/overlays.js";
import { api, PATH, spellCode } from "../../net/api.js";
import { t } from "../../words.js";

/** @param {string} code @param {boolean} [folded] The QR code is behind a button, on a small screen. */
export function invitation(code, folded = false) {
  const element = h("div", "invitation");
  const spelled = () =>
    h("p", "code", h("span", {}, `${t("invite.code")} `), h("b", {}, spellCode(code)));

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
