/** Fetches the match that the address names, and opens it where the address says. */

import { h } from "../shell/dom.js";
import { loadGame } from "../shell/game.js";
import { closeDialogs } from "../shell/lib/overlays.js";
import { explain } from "../shell/lib/problems.js";
import { api, PATH } from "../shell/net/api.js";
import { visits } from "../shell/net/tokens.js";
import { loadWords, t as shell, words } from "../shell/words.js";
import { reel, t } from "./film.js";
import { player } from "./player.js";

const code = new URLSearchParams(location.search).get("table");
const token = visits().find((visit) => visit.code === code)?.token;
const [outline] = await Promise.all([
  /** @type {any} */ (api(`matches/${location.pathname.split("/").pop()}/replay`, { token })),
  loadWords("shell"),
  loadWords("replay"),
]);

let { problem } = outline;
const game =
  outline.moments?.length &&
  (await loadGame(outline.record.game).catch((error) => {
    problem = error;
  }));

if (game) {
  const { game: name, players } = outline.record;
  const viewAt = reel(outline, token);
  const asked = new URLSearchParams(location.hash.slice(1));
  const from = [...players.keys(), "none"].find((each) => `${each}` === asked.get("from"));
  const place = { at: Math.trunc(Number(asked.get("at"))) || 0, from: from ?? "all", speed: 1 };

  const build = () => {
    document.title = `${t("title")} · ${words(name)("name")} · Tablée`;
    return player(outline, game, viewAt, place, rebuild);
  };
  const rebuild = () => {
    const old = current;
    old.close();
    closeDialogs();
    current = build();
    old.element.replaceWith(current.element);
    current.focus();
  };
  let current = build();
  document.body.prepend(current.element);
  addEventListener("tablee:language", rebuild);
} else {
  const why = h("p", {}, problem ? explain(problem) : t("flawed"));
  const home = h("a", { class: "button", href: `${PATH}/` }, shell("home.go"));
  document.body.prepend(h("main", "panel stack no-replay", h("h1", {}, t("title")), why, home));
}
