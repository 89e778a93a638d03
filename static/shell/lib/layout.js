/** The parts that several screens are built from: the logo, the header and a small panel. */

import { h } from "../dom.js";
import { linkTo, reloadOnce } from "../net/api.js";
import { t } from "../words.js";
import { toast } from "./overlays.js";
import { languageButton, largePrintButton } from "./preferences.js";

/** @typedef {{element: HTMLElement, close?: () => void, reword?: () => void}} Screen */

export const logo = () =>
  h("img", { class: "logo", src: new URL("../../icon.svg", import.meta.url), alt: "" });

export const header = () =>
  h(
    "header",
    {},
    h("a", { class: "brand", ...linkTo("/") }, logo(), "Tablée"),
    largePrintButton(),
    languageButton(),
  );

/** A screen that holds one small panel. @param {...import("../dom.js").Child} content */
export const narrowScreen = (...content) =>
  h("div", "entrance narrow", header(), h("main", {}, h("div", "panel stack", content)));

/** For scripts that a tap needed. They are gone if the server was upgraded, so one reload comes first. */
export function reloadOrToast() {
  if (!reloadOnce()) toast(t("refusal.load_failed"), { kind: "bad" });
}

/** A line that says why not, and is silent until then. */
export const complaint = () => h("p", { class: "complaint", role: "alert" });
