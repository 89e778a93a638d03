/** The next meeting at a table: when it is, who is coming, and the host's form to set it. */

import { fill, h, write } from "../dom.js";
import { textField, toggle } from "../lib/fields.js";
import { dialog, offer } from "../lib/overlays.js";
import { everyone, isHost } from "../room/people.js";
import { list, t } from "../words.js";
import { calendarLink, isAhead, meetingTime } from "./dates.js";

/** @typedef {import("../room/room.js").Room} Room */

/** A date as the value of a `datetime-local` field, which has no time zone. @param {number} date */
const asLocal = (date) =>
  new Date(date - new Date(date).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);

/** @param {Room} room */
function planMeeting(room) {
  const { meeting } = room.state().table;
  const planned = isAhead(meeting);
  const { element, input } = textField(t("meeting.when"), {
    type: "datetime-local",
    required: true,
    min: asLocal(Date.now()),
    value: planned && asLocal(meeting),
  });
  const save = h("button", { class: "button primary", type: "submit" }, t("meeting.save"));
  const clear = h("button", { class: "button", onclick: () => change(null) }, t("meeting.clear"));
  const about = h("p", "soft", t(planned ? "meeting.about_change" : "meeting.about"));
  const form = h("form", "stack", element, about, h("div", "buttons", planned && clear, save));
  const asking = dialog(t("meeting.title"), form);

  /** @param {number | null} date */
  async function change(date) {
    if ((await room.send({ type: "configure", meeting: date })).type === "ack") asking.close();
  }
  form.onsubmit = (event) => {
    event.preventDefault();
    change(new Date(input.value).getTime());
  };
}

/** Hidden unless a meeting is planned. @param {Room} room */
export function meetingPanel(room) {
  const [when, who, buttons] = [h("b"), h("p", "soft"), h("div", "buttons")];
  const answer = toggle({ label: t("meeting.coming") }, (coming) =>
    room.send({ type: "rsvp", coming }),
  );
  const element = h(
    "section",
    "panel stack meeting",
    h("div", "head", h("h2", {}, t("meeting.title")), buttons),
    when,
    answer.element,
    who,
    calendarLink(room.code),
  );

  /** @param {import("../game.js").State} state */
  function show(state) {
    const { meeting, coming } = state.table;
    element.hidden = !isAhead(meeting);
    if (!isAhead(meeting)) return;
    const names = everyone(state).flatMap(({ member, name }) =>
      coming.includes(member) ? [name] : [],
    );
    fill(when, meetingTime(meeting));
    answer.show(coming.includes(state.me ?? -1));
    who.hidden = !names.length;
    write(who, t("meeting.who", { names: list(names), count: names.length }));
    offer(buttons, [isHost(state) && { label: t("meeting.change"), run: () => planMeeting(room) }]);
  }
  return { element, show };
}

/** For the host, the form. For anyone else, the meeting that is planned. @param {Room} room */
export function showMeeting(room) {
  const state = room.state();
  if (isHost(state) && !isAhead(state.table.meeting)) return planMeeting(room);
  const { element, show } = meetingPanel(room);
  const shown = dialog(t("meeting.title"), element);
  element.querySelector("h2")?.remove();
  room.follow(element, (next) => (isAhead(next.table.meeting) ? show(next) : shown.close()));
}
