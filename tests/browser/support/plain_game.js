// The least that a game can be: a button for each legal action. plain_server.py serves it in
// place of static/arne/game.js.
import { h, keyed, write } from "../shell/dom.js";
import { onPress } from "../shell/press.js";

function board(stage) {
  const element = h("div");
  let state;

  function button(_, at) {
    const made = h("button", { class: "button", "aria-keyshortcuts": at ? null : "p" });
    onPress(
      made,
      () => state.legal[at] && [state.legal[at], state.version],
      ([action]) => stage.act(action),
    );
    return made;
  }

  function show(next) {
    state = next;
    const mine = state.you !== null && state.timer?.mover === state.you;
    keyed(
      element,
      state.legal,
      (_, at) => at,
      button,
      (made, _, at) => write(made, `Move ${at}`),
    );
    stage.status(`Version ${state.version}`, mine);
    if (mine) stage.hint("first", "Press a move.", element.firstElementChild ?? undefined);
  }
  return { element, show };
}

export default {
  board,
  cover: () => h("div"),
  options: [],
  suggest: () => [],
  primer: () => [],
  rules: () => h("p", {}, "Press a move."),
  describe: (event, _, audience) => `${audience}:${event.kind}`,
  sheet: () => null,
  finale: () => null,
};
