/** A link to give to someone else, as text to copy or as a QR code. */

import { h } from "../dom.js";
import { PATH } from "../net/api.js";
import { t } from "../words.js";
import { offer, toast } from "./overlays.js";

/**
 * Over plain http there is no Clipboard API, so this falls back on `execCommand`. If that fails
 * too, the link stays selected for the user to copy.
 * @param {HTMLInputElement} input @param {string} [done] @param {string} [byHand]
 */
export async function copy(input, done = t("link.copied"), byHand = t("link.by_hand")) {
  let copied = true;
  try {
    await navigator.clipboard.writeText(input.value);
  } catch {
    // A small lobby hides the field, and only a visible one can be selected.
    input.style.display = "block";
    input.focus();
    input.select();
    copied = document.execCommand("copy");
  }
  toast(copied ? done : byHand);
}

/** @param {string} url @param {import("./overlays.js").Offer | false} [extra] */
export function link(url, extra = false) {
  const input = h("input", {
    class: "input",
    readonly: true,
    value: url,
    "aria-label": t("link.label"),
  });
  input.onclick = () => input.select();
  const row = h("div", "buttons");
  offer(row, [
    { label: t("link.copy"), icon: "copy", run: () => copy(input) },
    !!navigator.share && {
      label: t("link.share"),
      icon: "share",
      run: () => navigator.share({ url }).catch(() => {}),
    },
    extra,
  ]);
  return [input, row];
}

/** @param {string} src */
export const qr = (src) => h("img", { class: "qr", src, alt: t("link.qr") });

/** With its `url`, the picture can be cached. @param {string} code @param {string} [url] */
export const tableQr = (code, url = "") =>
  qr(`${PATH}/t/${code}/qr.svg?of=${encodeURIComponent(url)}`);
