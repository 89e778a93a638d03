/** The home page: pick a game to play with friends or bots, or type a code to join a table. */

import { showRules } from "../board/rules.js";
import { fill, h, set, write } from "../dom.js";
import { loadGame } from "../game.js";
import { portrait } from "../lib/characters.js";
import { passwordField } from "../lib/fields.js";
import { icon } from "../lib/icons.js";
import { dialog, iconButton } from "../lib/overlays.js";
import { explain, showProblem } from "../lib/problems.js";
import { remember } from "../lib/storage.js";
import { askName } from "../me/ask_name.js";
import { showMe } from "../me/me.js";
import { api, GAMES, go, linkTo, reloadOnce } from "../net/api.js";
import { loadScript } from "../net/files.js";
import { matchRows, pagedList } from "../room/match_list.js";
import { chooseOpponents, describeOpponents, leaveWish, opponents } from "../room/solo.js";
import { gameName, t } from "../words.js";
import { codeBox } from "./code_box.js";
import { deadEnd } from "./dead_end.js";
import { isNewTo } from "./early.js";
import {
  drawnScreen,
  enterWith,
  introduce,
  part,
  personIsGone,
  preloadTable,
  takeOver,
} from "./hydrate.js";

/** @param {string} name */
async function openRules(name) {
  try {
    const game = await loadGame(name);
    if (!document.querySelector("dialog[open]")) showRules(name, game, {});
  } catch {
    // The game's files are gone if the server was upgraded, so the page reloads once first.
    if (!reloadOnce()) showProblem({ code: "load_failed" });
  }
}

/** @param {import("../game.js").Problem} why @param {(password: string) => void} answer */
function askPassword(why, answer) {
  const { element, input } = passwordField({ class: "input masked", required: true });
  const submit = h("button", { class: "button primary", type: "submit" }, t("me.continue"));
  const form = h("form", "stack", h("p", {}, explain(why)), element, submit);
  const asking = dialog(t("home.private"), form);
  form.onsubmit = (event) => {
    event.preventDefault();
    asking.close();
    answer(input.value);
  };
  input.focus();
}

/** The person's tables and past matches came with the page. @param {HTMLElement} screen */
function completeLists(screen) {
  for (const link of screen.querySelectorAll("a")) {
    if (!link.dataset.code) continue;
    set(link, linkTo(`/t/${link.dataset.code}`));
    link.append(icon("next"));
  }
  const past = screen.querySelector("[data-matches]");
  const first = past && matchRows("me/matches", JSON.parse(`${past.getAttribute("data-matches")}`));
  if (first) past.append(...pagedList(first, t("standings.more")));
}

/**
 * @param {() => void} again Builds the screen for the current address again.
 * @param {string} [linkedDay] The deal of the day that the address named.
 * @returns {Promise<import("../lib/layout.js").Screen>}
 */
export async function home(again, linkedDay) {
  const drawn = await drawnScreen("/");
  if (typeof drawn === "string") return deadEnd({ code: drawn }, { label: t("retry"), run: again });
  const screen = drawn;
  const name = part(screen, "[name=player]");
  const problem = part(screen, ".complaint");
  const shelf = part(screen, ".boxes");

  /** Asks for the name that is missing, and then goes on. @param {() => void} then */
  function askWho(then) {
    const wording = { title: t("name.ask"), label: t("name.label"), verb: t("me.continue") };
    askName(wording, async (typed) => {
      name.value = typed;
      remember("name", typed);
      then();
      return true;
    });
  }

  /** @param {string} text */
  function complain(text) {
    write(problem, text);
    name.focus();
  }

  /**
   * @param {{game: string, [field: string]: unknown}} wish
   * @param {import("../room/solo.js").Wish} [solo] To be dealt at once.
   */
  async function create(wish, solo) {
    if (!name.value.trim()) return askWho(() => create(wish, solo));
    if (shelf.ariaBusy) return;
    shelf.ariaBusy = "true";
    if (await personIsGone(screen)) return again();
    const answering = api("tables", {
      body: { ...wish, name: name.value, new: isNewTo(wish.game) },
    });
    preloadTable(wish.game);
    const answer = await answering;
    // After a success the buttons stay busy, since the table's files may still be loading.
    if (answer.problem) shelf.ariaBusy = null;
    if (answer.problem?.code.includes("server_password")) {
      askPassword(answer.problem, (server_password) => create({ ...wish, server_password }, solo));
    } else if (answer.problem) complain(explain(answer.problem));
    else {
      enterWith(answer);
      if (solo) leaveWish(answer.code, solo);
      go(`/t/${answer.code}`);
    }
  }

  /** Matches against bots share one table, which the server names. @param {import("../room/solo.js").Wish} wish */
  function playAlone(wish) {
    const code = shelf.dataset.solo;
    // Nobody is kept waiting at a table of bots, so there is no limit on a turn.
    if (!code) return create({ ...wish, timing: { turn_ms: null } }, wish);
    if (shelf.ariaBusy) return;
    shelf.ariaBusy = "true";
    preloadTable(wish.game);
    leaveWish(code, wish);
    go(`/t/${code}`);
  }

  /** @param {import("../me/daily.js").Deal} deal @param {string} [server_password] */
  async function playDaily(deal, server_password) {
    if (!name.value.trim()) return askWho(() => playDaily(deal));
    if (shelf.ariaBusy) return;
    shelf.ariaBusy = "true";
    if (await personIsGone(screen)) return again();
    preloadTable(deal.game);
    let answer = screen.querySelector(".who") ? {} : await introduce(name.value);
    const route = `daily/${deal.day}/${deal.game}`;
    if (!answer.problem) answer = await api(route, { body: { server_password } });
    const { problem, code } = answer;
    if (!problem) return go(`/t/${code}`);
    shelf.ariaBusy = null;
    if (problem.code.includes("server_password")) {
      askPassword(problem, (typed) => playDaily(deal, typed));
    } else showProblem(problem.code === "unknown_person" ? { code: "needs_cookies" } : problem);
  }

  const daily = part(screen, "[name=daily]");
  daily.prepend(portrait("hard"));
  daily.append(icon("next"));
  daily.onclick = () =>
    loadScript("shell/me/daily.js").then(
      ({ showDaily }) =>
        screen.isConnected &&
        !document.querySelector("dialog[open]") &&
        showDaily(playDaily, linkedDay),
      showProblem,
    );
  if (linkedDay) daily.setAttribute("data-pressed", "");

  for (const box of shelf.querySelectorAll("section")) {
    const game = `${box.dataset.game}`;
    const range = JSON.parse(`${box.dataset.bots}`);
    const change = part(box, "[name=opponents]");
    function showOpponents() {
      const bots = opponents(game, range);
      fill(change, h("span", {}, [...new Set(bots)].map(portrait), describeOpponents(bots)));
    }
    showOpponents();
    change.onclick = () =>
      chooseOpponents(game, range, playAlone).addEventListener("close", showOpponents);
    part(box, "[name=create]").onclick = () => create({ game });
    part(box, "[name=bots]").onclick = () =>
      "unfinished" in box.dataset
        ? go(`/t/${shelf.dataset.solo}`)
        : playAlone({ game, bots: opponents(game, range) });
    const rules = t("rules.of", { game: gameName(game) });
    part(box, ".title").append(iconButton("rules", rules, () => openRules(game)));
    for (const lesson of box.querySelectorAll("a")) set(lesson, linkTo(`/learn/${game}`));
  }

  name.addEventListener("input", () => write(problem, ""));
  name.onkeydown = ({ key }) => {
    if (key === "Enter") name.blur();
  };
  document.title = "Tablée";
  daily.after(h("div", "slim", codeBox()));
  screen.querySelector("[name=me]")?.addEventListener("click", () => showMe());
  completeLists(screen);
  // A lesson's "Play a real match" leads here. It counts as a press on that game's button.
  const taught = GAMES.find((game) => game === history.state?.play);
  if (taught) {
    history.replaceState({ ...history.state, play: undefined }, "");
    part(shelf, `[data-game="${taught}"] [name=bots]`).setAttribute("data-pressed", "");
  }
  return takeOver(screen);
}
