/** Offers the game's lesson to a newcomer who is waiting in a lobby. */

import { focusHeading, h } from "../../dom.js";
import { icon } from "../../lib/icons.js";
import { toast } from "../../lib/overlays.js";
import { explain } from "../../lib/problems.js";
import { recall } from "../../lib/storage.js";
import { loadScript } from "../../net/files.js";
import { t } from "../../words.js";
import { isHost } from "../people.js";

/** Few visits need the lesson's scripts, so they are loaded only when asked for. @param {string} name */
export async function loadLesson(name) {
  /** @type {typeof import("../../../lesson/lesson.js")} */
  const lessons = await loadScript("lesson/lesson.js");
  return lessons.loadLesson(name);
}

/**
 * The lesson is shown in place of the lobby, whose socket stays open. So the player keeps their
 * seat, and the match replaces the lesson when it starts.
 * @param {import("../room.js").Room} room @param {import("../../game.js").Game} game
 */
export function lessonOffer(room, game) {
  const name = room.state().table.game;
  const button = h("button", { class: "button", onclick: open }, t("learn.start"));
  const note = h("div", "note", icon("bulb"), h("p", {}, t("learn.offer")), button);
  const element = h("div", "advice", note);
  /** @type {{element: HTMLElement, close: () => void} | undefined} */
  let lesson;

  async function open() {
    const loaded = await loadLesson(name).catch(() => null);
    const lobby = /** @type {HTMLElement | null} */ (element.closest(".lobby"));
    if (!loaded || loaded.problem)
      return toast(explain(loaded?.problem ?? { code: "load_failed" }));
    if (lesson || !lobby?.isConnected) return;
    const { title } = document;
    lesson = loaded.start({
      label: t("learn.back"),
      run() {
        close();
        lobby.hidden = false;
        document.title = title;
        show(room.state());
        focusHeading(lobby);
      },
    });
    lobby.hidden = true;
    lobby.after(lesson.element);
    focusHeading(lesson.element);
  }

  function close() {
    if (lesson && room.state().status === "playing") toast(t("learn.started"), { kind: "bright" });
    lesson?.close();
    lesson?.element.remove();
    lesson = undefined;
  }

  /** @param {import("../../game.js").State} state */
  function show(state) {
    const newcomer = state.seats[state.you ?? -1]?.new && !recall(`learnt.${name}`, false);
    element.hidden = !game.lesson || !newcomer || isHost(state);
  }
  return { element, show, close };
}
