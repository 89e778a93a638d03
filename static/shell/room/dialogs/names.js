/** The dialogs that ask for a name: a companion's new one, or that of someone who joins this device. */

import { h } from "../../dom.js";
import { offer } from "../../lib/overlays.js";
import { accepted } from "../../lib/problems.js";
import { askName } from "../../me/ask_name.js";
import { api } from "../../net/api.js";
import { t } from "../../words.js";

/**
 * @typedef {import("../../net/connection.js").Send} Send
 * @typedef {import("../../game.js").State} State
 */

const MAX_COMPANIONS = 3;

/** @param {Send} send @param {string} value @param {number} companion */
export function rename(send, value, companion) {
  const wording = { title: t("companion.rename"), label: t("companion.name"), value };
  askName({ ...wording, verb: t("group.save") }, async (name) => {
    return (await send({ type: "rename", name, as: companion })).type === "ack";
  });
}

/** The device's other people are offered by name. @param {import("../room.js").Room} room */
async function askCompanion({ code, token, state }) {
  const wording = {
    title: t("companion.add"),
    help: t("companion.help"),
    label: t("companion.name"),
    verb: t("companion.confirm"),
  };
  /** @param {string} name */
  const add = async (name) =>
    accepted(await api(`tables/${code}/companions`, { body: { name }, token }));
  const known = h("div", "buttons");
  const { choose } = askName(wording, add, known);
  /** @type {Record<string, import("../../net/person.js").Person[]>} */
  const { others = [] } = token ? {} : /** @type {any} */ (await api("me"));
  const { seats, table } = state();
  const here = [...seats, ...table.spectators].filter((each) => each.connected);
  const free = others.filter(({ name }) => !here.some((each) => each.name === name));
  offer(
    known,
    free.map(({ name }) => ({ label: name, run: () => choose(name) })),
  );
}

/** The button that brings someone else to this device, if that can be done. @param {State} state @param {import("../room.js").Room} room */
export function addCompanion({ seats, table, me }, room) {
  const here = [...seats, ...table.spectators].filter((each) => each.plays_on === me);
  const run = () => askCompanion(room);
  return table.shareable && here.length < MAX_COMPANIONS && { label: t("companion.add"), run };
}
