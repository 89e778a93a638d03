/** One table: its people, standings, size and matches, and what an admin can do to it. */

import { h } from "../shell/dom.js";
import { askFirst, toast } from "../shell/lib/overlays.js";
import { standingsTable } from "../shell/lib/standings_table.js";
import { go, refresh, spellCode } from "../shell/net/api.js";
import { gameName, list, number, t as shell } from "../shell/words.js";
import { closeButton, noticeCard } from "./live.js";
import { exportLinks, matchRow } from "./matches.js";
import { manageButton } from "./member.js";
import { ask, attempt, button, card, facts, linkButton, t, tableName, when } from "./parts.js";
import { tableState, weight } from "./tables.js";

const MATCHES_SHOWN = 10;

/** @param {any[]} members @param {string} code @param {boolean} open */
function people(members, code, open) {
  const rows = members.map((member) =>
    h(
      "li",
      {},
      h("span", "badge", h("bdi", {}, member.name)),
      h("span", "soft", member.bot ? shell(`bot.${member.bot}`) : t(`role.${member.role}`)),
      !(member.bot || member.erased) && manageButton(member, code, open),
    ),
  );
  return card(
    t("table.people"),
    rows.length ? h("ul", "seated", rows) : h("p", "soft", t("table.nobody")),
  );
}

/** @param {string} code @param {any[]} tournaments */
function tournamentList(code, tournaments) {
  const rows = tournaments.map(({ n, game, started_at, ended_at, champions, matches }) => {
    const won = champions.length > 0 && t("table.won_by", { names: list(champions) });
    const outcome = ended_at ? won : t("status.playing");
    const about = [gameName(game), when(started_at), outcome].filter(Boolean).join(" · ");
    const path = `matches?table=${code}&tournament=${n}`;
    return h("li", {}, h("span", {}, about), linkButton(path, t("table.its_matches", { matches })));
  });
  return card(t("table.tournaments"), h("ul", "seated", rows));
}

/** @param {any} summary */
const storage = ({ size, created_at, active_at }) =>
  card(
    t("table.stored"),
    facts([
      [t("tab.matches"), number(size.matches)],
      [t("table.actions"), number(size.actions)],
      [t("table.chat"), `${number(size.chat_lines)} · ${weight(size.chat_bytes)}`],
      [t("table.size"), weight(size.bytes)],
      [t("table.created"), when(created_at)],
      [t("table.active"), when(active_at)],
    ]),
  );

/** @param {any} summary */
function deleteButton({ code, title, size }) {
  async function remove() {
    toast(t("table.deleting"));
    await ask(`admin/tables/${code}`, "DELETE");
    if (element.isConnected) go("/admin/tables");
    return t("table.deleted");
  }
  const verb = t("table.delete");
  const warning = t("table.sure", { name: tableName(code, title), count: size.matches });
  const element = button(verb, () => askFirst(verb, warning, () => attempt(remove)));
  return element;
}

/** @param {string} asked A table's code. @returns {Promise<import("./parts.js").Page>} */
export async function table(asked) {
  const [{ summary, closed_by, reason, members, standings, tournaments }, { matches, next }] =
    await Promise.all([
      ask(`admin/tables/${asked}`),
      ask(`admin/matches?table=${asked}&limit=${MATCHES_SHOWN}`),
    ]);
  const { code, title, game, status } = summary;
  const state = closed_by
    ? h("span", "state", t(`table.closed_by.${closed_by}`))
    : tableState(status);
  return {
    title: tableName(code, title),
    body: [
      h(
        "p",
        "people",
        state,
        [gameName(game), title && spellCode(code)].filter(Boolean).join(" · "),
      ),
      reason && h("p", { dir: "auto" }, reason),
      h(
        "div",
        "actions",
        closed_by
          ? []
          : [linkButton(`live/${code}`, t("live.watch")), closeButton(code, title, refresh)],
        matches.length ? exportLinks(() => ({ table: code })) : [],
        deleteButton(summary),
      ),
      h(
        "div",
        "columns wide",
        people(members, code, !closed_by),
        standings.length > 0 && card(shell("standings.title"), standingsTable(standings)),
        tournaments.length > 0 && tournamentList(code, tournaments),
        storage(summary),
        !closed_by && noticeCard(code),
      ),
      h("h2", {}, t("tab.matches")),
      matches.length
        ? h("ul", "panel rows", matches.map(matchRow))
        : h("p", "panel", t("matches.none")),
      next && h("div", "actions", linkButton(`matches?table=${code}`, t("table.all"))),
    ],
  };
}
