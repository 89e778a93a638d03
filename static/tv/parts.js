/** What the TV's screens share. */

import { isAhead, meetingTime } from "../shell/club/dates.js";
import { h } from "../shell/dom.js";
import { explain } from "../shell/lib/problems.js";
import { t as shell, words } from "../shell/words.js";

export const t = words("tv");

const SMALLEST = 0.5;

/** Nobody scrolls with a remote, so text shrinks until its box holds it. @param {HTMLElement} box */
export function fit(box) {
  for (let scale = 1; scale >= SMALLEST; scale -= 0.04) {
    box.style.setProperty("--fit", `${scale}`);
    if (box.scrollHeight <= box.clientHeight && box.scrollWidth <= box.clientWidth) return;
  }
}

/** @param {import("../shell/game.js").State["table"]} table */
export const nextMeeting = ({ meeting }) =>
  isAhead(meeting) ? [shell("meeting.next"), h("br"), meetingTime(meeting)] : [];

/** @param {import("../shell/game.js").Problem} why */
export function notice(why) {
  const retry = { class: "button primary", autofocus: true, onclick: () => location.reload() };
  const title = h("h1", {}, shell("code.wait"));
  const text = h("p", {}, explain(why));
  return { element: h("main", "tv tv-middle", title, text, h("button", retry, shell("retry"))) };
}
