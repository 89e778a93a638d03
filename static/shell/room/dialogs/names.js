/** The dialogs that ask for a name: a new one for a player, or that of someone who joins this device. */

import { h } from "../../dom.js";
import { textField } from "../../lib/fields.js";
import { dialog } from "../../lib/overlays.js";
import { t } from "../../words.js";

/**
 * @typedef {import("../../net/connection.js").Send} Send
 * @typedef {import("../../game.js").State} State
 */

const MAX_COMPANIONS = 3;

/**
 * It stays open until the table accepts the name.
 * @param {{title: string, verb: string, label: string, help?: string, value?: string}} wording
 * @param {(name: string) => ReturnType<Send>} submit
 */
function askName({ title, verb, label, help, value }, submit) {
  const { element, input } = textField(label, { value, required: true, autocomplete: "off" });
  const button = h("button", { class: "button primary", type: "submit" }, verb);
  const form = h("form", "beside", element, button);
  const asking = dialog(title, !!help && h("p", {}, help), form);
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (button.ariaDisabled === "true") return;
    button.ariaDisabled = "true";
    if ((await submit(input.value)).type === "ack") asking.close();
    button.ariaDisabled = "false";
  };
  input.focus();
  input.select();
}

/** @param {Send} send @param {string} value @param {number} [companion] Without it, one's own. */
export function rename(send, value, companion) {
  const own = companion === undefined;
  const title = t(own ? "do.rename" : "companion.rename");
  const label = t(own ? "name.label" : "companion.name");
  askName({ title, label, verb: t("group.save"), value }, (name) =>
    send({ type: "rename", name, as: companion }),
  );
}

/** The button that brings someone else to this device, if that can be done. @param {State} state @param {Send} send */
export function addCompanion({ seats, table, me }, send) {
  const here = [...seats, ...table.spectators].filter((each) => each.plays_on === me);
  const wording = {
    title: t("companion.add"),
    help: t("companion.help"),
    label: t("companion.name"),
    verb: t("companion.confirm"),
  };
  const run = () => askName(wording, (name) => send({ type: "add_companion", name }));
  return table.shareable && here.length < MAX_COMPANIONS && { label: wording.title, run };
}
