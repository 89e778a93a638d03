/** The parts that several screens are built from: the logo, the header and a small panel. */

import { h } from "../dom.js";
import { linkTo } from "../net/api.js";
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

/** A line for an error message. It is empty until there is one. */
export const complaint = () => h("p", { class: "complaint", role: "alert" });
