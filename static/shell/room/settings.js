/** The host's settings that every game has: the pace, the table's title, and who may come in. */

import { h, write } from "../dom.js";
import { choice, passwordField, savedOnLeaving, textField, toggle } from "../lib/fields.js";
import { toast } from "../lib/overlays.js";
import { t } from "../words.js";

/**
 * @typedef {import("../game.js").State} State
 * @typedef {import("../net/connection.js").Send} Send
 */

/** Each pace's limit on a turn, as the server wrote it into the page. @type {Record<string, number>} */
export const TURN_MS = JSON.parse(document.documentElement.dataset.turnLimits ?? "{}");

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

/** The password is never sent back, so a switch shows that there is one, and removes it. @param {Send} send */
function passwordSetting(send) {
  const field = passwordField({ enterkeyhint: "done" });
  /** @param {string} typed */
  async function save(typed) {
    const answer = await send({ type: "set_password", password: typed || null });
    if (answer.type === "ack" && typed) toast(t("password.saved"));
    return answer;
  }
  const typed = savedOnLeaving(field, save);
  const guarded = toggle({ label: t("password.on") }, () => {
    field.input.value = "";
    save("");
  });
  return {
    element: h("div", {}, typed.element, guarded.element),
    /** @param {boolean} set */
    show(set) {
      field.input.placeholder = set ? "••••••" : t("password.none");
      guarded.show(set);
      guarded.element.hidden = !set;
    },
  };
}

/** @param {Send} send */
export function doorSettings(send) {
  const hints = { placeholder: t("group.title_hint"), autocomplete: "off", enterkeyhint: "done" };
  const title = savedOnLeaving(textField(t("group.title"), hints), (title) =>
    send({ type: "configure", title }),
  );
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
  const password = passwordSetting(send);
  const fields = [title, rotation, chat, knock, locked, password];
  return {
    element: h(
      "div",
      "door",
      fields.map((each) => each.element),
    ),
    /** @param {State} state */
    show({ table }) {
      title.show(table.title);
      rotation.show(table.rotation);
      knock.show(table.knock);
      chat.show(table.chat);
      locked.show(table.locked);
      password.show(table.password);
    },
  };
}
