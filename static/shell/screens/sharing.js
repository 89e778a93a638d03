/** Links to hand to someone else: the invitation, and the move to another device. */

import { fill, h } from "../dom.js";
import { icon } from "../lib/icons.js";
import { dialog, offer, toast } from "../lib/overlays.js";
import { explain } from "../lib/problems.js";
import { api, PATH, spellCode } from "../net/api.js";
import { t } from "../words.js";

/** Plain http has no clipboard, only the older command. Failing both, the link stays selected. @param {HTMLInputElement} input */
async function copy(input) {
  let copied = true;
  try {
    await navigator.clipboard.writeText(input.value);
  } catch {
    input.focus();
    input.select();
    copied = document.execCommand("copy");
  }
  toast(t(copied ? "share.copied" : "share.by_hand"));
}

/** @param {string} url @param {import("../lib/overlays.js").Offer | false} [extra] */
export function link(url, extra = false) {
  const input = h("input", {
    class: "input",
    readonly: true,
    value: url,
    "aria-label": t("share.link"),
  });
  input.onclick = () => input.select();
  const row = h("div", "buttons");
  offer(row, [
    { label: t("share.copy"), icon: "copy", run: () => copy(input) },
    !!navigator.share && {
      label: t("share.share"),
      icon: "share",
      run: () => navigator.share({ url }).catch(() => {}),
    },
    extra,
  ]);
  return [input, row];
}

/** @param {string} src */
export const qr = (src) => h("img", { class: "qr", src, alt: t("share.qr") });

/** With its `url`, the picture can be cached. @param {string} code @param {string} [url] */
export const tableQr = (code, url = "") =>
  qr(`${PATH}/t/${code}/qr.svg?of=${encodeURIComponent(url)}`);

/** @param {string} code @param {boolean} [folded] The QR code is behind a button, on a small screen. */
export function invitation(code, folded = false) {
  const element = h("div", folded ? "invitation folded" : "invitation");
  const spelled = () => h("p", "code", `${t("share.code")} `, h("b", {}, spellCode(code)));

  /** @param {string} url @param {string} [reach] */
  function show(url, reach) {
    const small = folded && {
      label: t("share.qr"),
      icon: /** @type {const} */ ("qr"),
      run: () => dialog(t("share.scan"), tableQr(code, url), spelled()),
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

/** @param {import("./room.js").Room} room */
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
