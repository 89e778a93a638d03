/** Fetches the match that the address names, and opens it where the address says. */

import { h } from "../shell/dom.js";
import { loadGame } from "../shell/game.js";
import { closeDialogs } from "../shell/lib/overlays.js";
import { explain } from "../shell/lib/problems.js";
import { api, PATH } from "../shell/net/api.js";
import { handOver } from "../shell/net/handover.js";
import { loadWords, t as shell, words } from "../shell/words.js";
import { coachPage } from "./coach/coach.js";
import { player } from "./player.js";
import { t, viewLoader } from "./states.js";

const id = location.pathname.split("/").pop();
const asked = new URLSearchParams(location.hash.slice(1));
const secret = asked.get("share");
addEventListener("hashchange", () => location.reload());

/** It opens for a member, for a shared link, and for a signed-in admin. Only a member may share it. */
async function fetchMatch() {
  await handOver();
  const token = secret ?? undefined;
  /** @type {any[]} */
  const [outline, sharing] = await Promise.all([
    api(`matches/${id}/replay`, { token }),
    api(`matches/${id}/share`),
  ]);
  return { reader: { token, member: !sharing.problem }, outline };
}

const [{ reader, outline }] = await Promise.all([
  fetchMatch(),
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
  const viewAt = viewLoader(outline, reader.token);
  const from = [...players.keys(), "none"].find((each) => `${each}` === asked.get("from"));
  const place = { at: Math.trunc(Number(asked.get("at"))) || 0, from: from ?? "all", speed: 1 };

  const seat = [...players.keys()].find((each) => `${each}` === asked.get("coach"));
  const { coach } = game;

  const build = () => {
    document.title = `${t("title")} · ${words(name)("name")} · Tablée`;
    if (coach && seat !== undefined) {
      return coachPage({ outline, game, coach, viewAt, seat, token: reader.token });
    }
    return player(outline, game, viewAt, place, rebuild, reader);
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
  const withdrawn = secret && problem?.code === "not_a_member";
  const why = h("p", {}, withdrawn ? t("share.gone") : problem ? explain(problem) : t("flawed"));
  const home = h("a", { class: "button", href: `${PATH}/` }, shell("home.go"));
  document.body.prepend(h("main", "panel stack no-replay", h("h1", {}, t("title")), why, home));
}
