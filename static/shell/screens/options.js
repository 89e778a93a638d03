/** The table's settings: a game's options, the pace, its name, and who may come in. */

import { h, write } from "../dom.js";
import { choice, passwordField, stepper, textField, toggle } from "../lib/fields.js";
import { toast } from "../lib/overlays.js";
import { t, words } from "../words.js";

/**
 * @typedef {import("../game.js").State} State
 * @typedef {import("../net/connection.js").Send} Send
 */

const PACES = ["relaxed", "normal", "quick"];

/** @param {string} game @param {string} key @param {unknown} value */
export function valueName(game, key, value) {
  const own = words(game);
  return own.has(`option.${key}.${value}`) ? own(`option.${key}.${value}`) : `${value}`;
}

/**
 * A stepper for each item. It is shown the `base` counts and the `changed` ones, and reports those.
 * @param {import("../lib/fields.js").Wording} wording
 * @param {Extract<import("../game.js").OptionField, {kind: "counts"}>} option
 * @param {(changed: Record<string, number>) => void} change
 * @returns {import("../lib/fields.js").Field}
 */
function counts({ label, help }, { max, name, picture }, change) {
  const legend = h("legend", "caption", label, help && h("small", {}, help));
  const element = h("fieldset", "field counts", legend);
  /** @type {Map<string, import("../lib/fields.js").Field>} */
  const steppers = new Map();
  /** @type {Record<"base" | "changed", Record<string, number>>} */
  let shown;

  /** @param {string} item */
  function add(item) {
    const field = stepper({ label: name(item) }, { min: 0, max }, (count) => {
      const changed = { ...shown.changed, [item]: count };
      if (count === shown.base[item]) delete changed[item];
      shown = { ...shown, changed };
      change(changed);
    });
    field.element.querySelector("label")?.prepend(picture(item));
    element.append(field.element);
    steppers.set(item, field);
    return field;
  }
  return {
    element,
    show(value) {
      shown = value;
      for (const [item, count] of Object.entries({ ...shown.base, ...shown.changed })) {
        (steppers.get(item) ?? add(item)).show(count);
      }
    },
  };
}

/**
 * @param {string} game
 * @param {import("../game.js").OptionField} option
 * @param {Send} send
 */
export function optionField(game, option, send) {
  const own = words(game);
  const key = `option.${option.key}`;
  const wording = {
    label: own(`${key}.label`),
    help: own.has(`${key}.help`) ? own(`${key}.help`) : undefined,
  };
  const named = (/** @type {unknown} */ value) => valueName(game, option.key, value);
  /** @param {unknown} value */
  const change = (value) => send({ type: "configure", options: { [option.key]: value } });
  switch (option.kind) {
    case "switch":
      return toggle(wording, change);
    case "number":
      return stepper(wording, option, change);
    case "counts":
      return counts(wording, option, change);
    case "choice":
      return choice(
        wording,
        option.values.map((value) => [value, named(value)]),
        change,
      );
    case "set":
      return choice(
        wording,
        option.values.map((value) => [value, option.picture?.(value), named(value)]),
        change,
        option.min,
      );
  }
}

/** @param {Send} send */
export function paceSettings(send) {
  const pace = choice(
    { label: t("pace.label") },
    PACES.map((each) => [each, t(`pace.${each}`)]),
    (pace) => send({ type: "configure", pace }),
  );
  const help = h("p", "soft");
  let turn_ms = 60_000;
  const unlimited = toggle({ label: t("pace.unlimited") }, (on) =>
    send({ type: "configure", timing: { turn_ms: on ? null : turn_ms } }),
  );
  pace.element.append(help);
  return {
    element: h("div", {}, pace.element, unlimited.element),
    /** @param {State} state */
    show({ table }) {
      const limit = table.timing.turn_ms;
      // The limit that comes back is the pace's own, so that the table keeps its named pace.
      turn_ms = { relaxed: 120_000, normal: 60_000, quick: 30_000 }[table.pace ?? "normal"];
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
    /** What is being typed stays, unless the title itself changes. @param {string} title */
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
