/** The next meeting's date, in this device's own time zone. */

import { h } from "../dom.js";
import { PATH } from "../net/api.js";
import { locale, t } from "../words.js";

/** A meeting is still shown for this long after it has begun, for those who come late. */
const SHOWN_MS = 3 * 3_600_000;

/** @param {number | null} meeting @returns {meeting is number} */
export const isAhead = (meeting) => meeting !== null && meeting > Date.now() - SHOWN_MS;

/** @param {number} meeting */
export function meetingTime(meeting) {
  const date = new Date(meeting);
  const text = date.toLocaleString(locale(), {
    weekday: "long",
    day: "numeric",
    month: "long",
    year: date.getFullYear() === new Date().getFullYear() ? undefined : "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
  return h("time", { datetime: date.toISOString() }, text);
}

/** @param {string} code */
export const calendarLink = (code) =>
  h("a", { class: "link", href: `${PATH}/api/tables/${code}/meeting.ics` }, t("meeting.calendar"));

/**
 * Fills in the places that the server left for a meeting, since it does not know the time zone.
 * @param {Iterable<HTMLElement>} places
 */
export function showMeetings(places) {
  for (const place of places) {
    const { meeting, coming, calendar } = place.dataset;
    place.hidden = !isAhead(Number(meeting));
    place.replaceChildren(t("meeting.next"), h("br"), meetingTime(Number(meeting)));
    if (coming !== undefined) place.append(h("br"), t("meeting.you_come"));
    if (calendar) place.append(h("br"), calendarLink(calendar));
  }
}
