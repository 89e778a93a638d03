/** The home page: pick a game and create a table, or type a code to join one. */

import { h, write } from "../dom.js";
import { loadGame } from "../game.js";
import { passwordField } from "../lib/fields.js";
import { dialog, iconButton } from "../lib/overlays.js";
import { explain } from "../lib/problems.js";
import { api, GAMES, go, linkTo } from "../net/api.js";
import { isNewTo, keepToken } from "../net/tokens.js";
import { t, words } from "../words.js";
import { earlyPage, takeOver } from "./hydrate.js";
import { codeBox, complaint, entrance, nameField } from "./layout.js";
import { recent } from "./recent.js";
import { showRules } from "./rules.js";

/** Gives a box that the server drew what only scripts can. @param {Element} drawn @param {Element} box */
function fillIn(drawn, box) {
  for (const part of box.querySelectorAll(".cover, .title")) {
    drawn.querySelector(`.${part.className}`)?.replaceWith(part);
  }
  const buttons = drawn.querySelectorAll(".buttons button");
  for (const [at, twin] of box.querySelectorAll("button").entries()) {
    buttons[at].addEventListener("click", () => twin.click());
  }
}

/** @returns {Promise<import("./layout.js").Screen>} */
export async function home() {
  const games = await Promise.all(GAMES.map(loadGame));
  // One's own tables come first, so they are waited for: nothing may move under a finger.
  const mine = await recent();
  const early = earlyPage();
  const field = nameField();
  const name = early?.querySelector("input") ?? field.input;
  const problem = complaint();
  const shelf = early?.querySelector(".boxes") ?? h("div", "boxes");

  /** @param {string} text */
  function complain(text) {
    write(problem, text);
    name.focus();
  }

  /** @param {object} wish */
  async function create(wish) {
    if (!name.value.trim()) return complain(t("name.needed"));
    if (shelf.ariaBusy) return;
    shelf.ariaBusy = "true";
    const answer = await api("tables", { body: { ...wish, name: name.value } });
    shelf.ariaBusy = null;
    if (answer.problem?.code.includes("server_password")) askPassword(wish, answer.problem);
    else if (answer.problem) complain(explain(answer.problem));
    else {
      keepToken(answer.code, answer.token);
      go(`/t/${answer.code}`);
    }
  }

  /** @param {object} wish @param {import("../game.js").Problem} why */
  function askPassword(wish, why) {
    const { element, input } = passwordField({ class: "input masked", required: true });
    const submit = h("button", { class: "button primary", type: "submit" }, t("home.create"));
    const form = h("form", "stack", h("p", {}, explain(why)), element, submit);
    const asking = dialog(t("home.private"), form);
    form.onsubmit = (event) => {
      event.preventDefault();
      asking.close();
      create({ ...wish, server_password: input.value });
    };
    input.focus();
  }

  const boxes = GAMES.map((id, at) => {
    const own = words(id);
    const wish = { game: id, new: isNewTo(id) };
    const level = wish.new ? "easy" : "normal";
    // Nobody is kept waiting at a table of bots, so there is no limit on a turn.
    const alone = { ...wish, bots: [level, level], timing: { turn_ms: null } };
    const heading = h("h2", { id: `game-${id}` }, own("name"));
    /** @param {string} key @param {string} look @param {object} body */
    const button = (key, look, body) =>
      h(
        "button",
        { class: look, "aria-describedby": heading.id, onclick: () => create(body) },
        t(key),
      );
    const rules = t("rules.of", { game: own("name") });
    return h(
      "section",
      { class: "box", "aria-labelledby": heading.id },
      h("div", "cover", games[at].cover()),
      h(
        "div",
        "title",
        heading,
        iconButton("rules", rules, () => showRules(id, games[at], {})),
      ),
      h("p", "facts soft", h("span", {}, own("players")), h("span", {}, own("length"))),
      h("p", "tagline", own("tagline")),
      h(
        "div",
        "buttons",
        button("home.create", "button primary", wish),
        button("home.bots", "button", alone),
      ),
      games[at].lesson &&
        h(
          "a",
          { class: "link learn", "aria-describedby": heading.id, ...linkTo(`/learn/${id}`) },
          t("learn.link"),
        ),
    );
  });

  name.addEventListener("input", () => write(problem, ""));
  name.onkeydown = ({ key }) => {
    if (key === "Enter") name.blur();
  };
  document.title = "Tablée";
  const code = h("div", "slim", codeBox());
  if (early) {
    for (const [at, box] of boxes.entries()) fillIn(shelf.children[at], box);
    name.parentElement?.after(problem);
    shelf.after(code);
    return takeOver(early);
  }
  shelf.append(...boxes);
  return {
    element: entrance(
      "home",
      h("h1", {}, t("tagline")),
      mine.tables,
      h("div", "slim", field.element, problem),
      shelf,
      code,
      mine.matches,
    ),
  };
}
