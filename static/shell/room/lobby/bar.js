/** The bar at the top of the lobby, and of a tournament's hall. */

import { h } from "../../dom.js";
import { logo } from "../../lib/layout.js";
import { iconButton } from "../../lib/overlays.js";
import { linkTo } from "../../net/api.js";
import { t } from "../../words.js";
import { openMenu } from "../dialogs/menu.js";

/** @param {import("../room.js").Room} room @param {HTMLElement} heading @param {() => void} rules */
export const lobbyBar = (room, heading, rules) =>
  h(
    "header",
    "bar",
    h("a", { class: "button quiet round", "aria-label": t("home.go"), ...linkTo("/") }, logo()),
    heading,
    h(
      "div",
      "tools",
      iconButton("rules", t("rules.title"), rules),
      room.chat.button(),
      iconButton("menu", t("menu.title"), () => openMenu(room)),
    ),
  );
