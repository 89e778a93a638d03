/**
 * The host's edits to a game's options. The form shows the table's options with the edits that are
 * still on their way laid over them. So each of several quick taps builds on the one before, and an
 * edit that is refused disappears.
 */

/** @typedef {Record<string, any>} Options */

/** Pressing Start commits the field being typed in, whose refusal can come before the press ends. */
const PRESS_MS = 1000;

/** @param {import("../room.js").Room} room @param {() => void} redraw Shows `current()` again. */
export function optionEdits(room, redraw) {
  /**
   * An edit is acknowledged just before the state that includes it, so it is kept until then.
   * @type {{options: Options, answered: Promise<void>, acknowledgedAt?: object}[]}
   */
  let edits = [];
  let refusedAt = -Infinity;

  /** @returns {Options} */
  function current() {
    const { table } = room.state();
    edits = edits.filter(({ acknowledgedAt = table }) => acknowledgedAt === table);
    return Object.assign({}, table.options, ...edits.map((edit) => edit.options));
  }

  /** @param {Options} options Only those that change. @param {object} [also] More to configure at once. */
  function change(options, also) {
    /** @type {(typeof edits)[number]} */
    const edit = {
      options,
      answered: room.send({ type: "configure", options, ...also }).then((answer) => {
        if (answer.type === "ack") edit.acknowledgedAt = room.state().table;
        else {
          edits = edits.filter((each) => each !== edit);
          refusedAt = performance.now();
          redraw();
        }
      }),
    };
    edits.push(edit);
    redraw();
  }

  /** Sends what is still being typed. Resolves to whether the table accepted the latest edits. */
  async function commit() {
    const since = performance.now() - PRESS_MS;
    // In Safari a tap on a button leaves the focus in the field.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    await Promise.all(edits.map((edit) => edit.answered));
    const accepted = refusedAt < since;
    refusedAt = -Infinity;
    return accepted;
  }

  return { current, change, commit };
}

/** @typedef {ReturnType<typeof optionEdits>} OptionEdits */
