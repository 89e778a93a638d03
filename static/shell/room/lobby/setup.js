/** The lobby's panel for what will be played: the game and its presets, with the options one level down. */

import { differences, houseNote } from "../../board/house_rules.js";
import { h } from "../../dom.js";
import { choice } from "../../lib/fields.js";
import { icon } from "../../lib/icons.js";
import { dialog } from "../../lib/overlays.js";
import { GAMES } from "../../net/api.js";
import { gameName, t } from "../../words.js";
import { isHost } from "../people.js";
import { paceSettings } from "../settings.js";
import { optionEdits } from "./option_edits.js";
import { optionFields } from "./options.js";
import { playersOf, presets } from "./presets.js";

/** @param {import("../room.js").Room} room @param {import("../../game.js").Game} game */
export function setup(room, game) {
  const { send } = room;
  const name = room.state().table.game;
  const games = choice(
    { label: t("lobby.game") },
    GAMES.map((each) => [each, gameName(each)]),
    (game) => send({ type: "configure", game }),
  );
  // Changing the game builds a new lobby. These ids let the room put the focus back on the same
  // button.
  for (const [at, input] of games.element.querySelectorAll("input").entries())
    input.id = `game-${at}`;
  const edits = optionEdits(room, () => show(room.state()));
  const ready = presets(room, game, edits);
  const [everyday, rare] = [false, true].map((wanted) => {
    const options = game.options.filter((option) => !!option.rare === wanted);
    return optionFields(name, options, edits);
  });
  const pace = paceSettings(send);
  const house = rare.elements.length > 0 && [h("h3", {}, t("house.title")), ...rare.elements];
  const form = h("fieldset", "options", everyday.elements, pace.element, house);
  const note = houseNote();
  /** @type {HTMLDialogElement | undefined} */
  let opened;

  function onclick() {
    opened = dialog(t("lobby.options"), form);
  }
  const heading = h("h2", {}, gameName(name));
  const more = h("button", { class: "button", onclick }, icon("sliders"), t("lobby.options"));
  const head = h("div", "head", heading, games.element, more);
  const element = h("section", "panel stack setup", head, ready.elements);

  /** @param {import("../../game.js").State} state */
  function show(state) {
    const [host, players] = [isHost(state), playersOf(state)];
    form.disabled = games.element.hidden = !host;
    heading.classList.toggle("sr-only", host);
    games.show(name);
    everyday.show(players);
    rare.show(players);
    pace.show(state);
    ready.show(state);
    note.show(differences(name, game, state.table.options, players));
  }
  return { element, note: note.element, show, commit: edits.commit, close: () => opened?.close() };
}
