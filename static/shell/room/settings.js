/** The host's settings that every game has: the pace, the table's title, and who may come in. */

import { h, write } from "../dom.js";
import { choice, passwordField, textField, toggle } from "../lib/fields.js";
import { toast } from "../lib/overlays.js";
import { t } from "../words.js";

/**
 * @typedef {import("../game.js").State} State
 * @typedef {import("../net/connection.js").Send} Send
 */

/** Each pace's limit on a turn, as the server wrote it into the page. @type {Record<string, number>} */
const TURN_MS = JSON.parse(document.documentElement.dataset.turnLimits ?? "{}");

/** @param {Send} send */
export function paceSettings(send) {
  const pace = choice(
    { label: t("pace.label") },
    Object.keys(TURN_MS).map((each) => [each, t(`pace.${each}`)]),
    (pace) => send({ type: "configure", pace }),
  );
  const help = h("p", "soft");
  let turn_ms = TURN_MS.normal;
  const unlimited = toggle({ label: t("pace.unlimited") }, (on) =>
    send({ type: "configure", timing: { turn_ms: on ? null : turn_ms } }),
  );
  pace.element.append(help);
  return {
    element: h("div", {}, pace.element, unlimited.element),
    /** @param {State} state */
    show({ table }) {
      const limit = table.timing.turn_ms;
      // Turning the limit back on restores this pace's own limit, so that the pace stays selected.
      turn_ms = TURN_MS[table.pace ?? "normal"];
      pace.show(table.pace);
      unlimited.show(!limit);
      write(
        help,
        limit ? t("pace.limit", { seconds: Math.ceil(limit / 1000) }) : t("pace.no_limit"),
      );
    },
  };
}

/** @param {Send} send */
function titleField(send) {
  const { element, input } = textField(t("group.title"), {
    placeholder: t("group.title_hint"),
    autocomplete: "off",
    enterkeyhint: "done",
  });
  let shown = "";
  input.onchange = () => send({ type: "configure", title: input.value });
  return {
    element,
    /**
     * Text that is being typed is only replaced if the table's title changes.
     * @param {string} title
     */
    show(title) {
      if (title !== shown) input.value = shown = title;
    },
  };
}

/** @param {Send} send */
export function doorSettings(send) {
  const title = titleField(send);
  const rotation = choice(
    { label: t("group.rotation") },
    ["longest", "winner_stays"].map((each) => [each, t(`group.${each}`)]),
    (rotation) => send({ type: "configure", rotation }),
  );
  const knock = toggle({ label: t("door.knock"), help: t("door.knock_help") }, (knock) =>
    send({ type: "configure", knock }),
  );
  const chat = toggle({ label: t("door.chat") }, (chat) => send({ type: "configure", chat }));
  const locked = toggle({ label: t("door.locked"), help: t("door.locked_help") }, (locked) =>
    send({ type: "configure", locked }),
  );
  const { element: field, input } = passwordField({ required: true });
  const save = h("button", { class: "button", type: "submit" }, t("password.set"));
  const form = h("form", "beside", field, save);
  const guarded = toggle({ label: t("password.on") }, () =>
    send({ type: "set_password", password: null }),
  );
  form.onsubmit = async (event) => {
    event.preventDefault();
    const answer = await send({ type: "set_password", password: input.value });
    if (answer.type === "refused") return;
    input.value = "";
    toast(t("password.saved"));
  };
  return {
    element: h(
      "div",
      "door",
      [title, rotation, chat, knock, locked, guarded].map((each) => each.element),
      form,
    ),
    /** @param {State} state */
    show({ table }) {
      title.show(table.title);
      rotation.show(table.rotation);
      knock.show(table.knock);
      chat.show(table.chat);
      locked.show(table.locked);
      guarded.show(table.password);
      guarded.element.hidden = !table.password;
      form.hidden = table.password;
    },
  };
}
