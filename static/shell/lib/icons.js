/** The small line pictures on buttons. */

import { svg } from "../dom.js";

/** Line drawings on a square of 24. */
const PATHS = {
  menu: "M4 7h16M4 12h16M4 17h16",
  close: "M6 6l12 12M18 6 6 18",
  check: "m5 13 4.5 4.5L19 7",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  more: "M5 11v2m7-2v2m7-2v2",
  up: "m6 14 6-6 6 6",
  down: "m6 10 6 6 6-6",
  back: "m14 6-6 6 6 6",
  next: "m10 6 6 6-6 6",
  rules: "M12 21a9 9 0 1 0 0-18 9 9 0 0 0 0 18M9.5 9.5a2.5 2.5 0 1 1 4 2c-1 .7-1.5 1-1.5 2m0 3v.1",
  chat: "M6 4h12a3 3 0 0 1 3 3v7a3 3 0 0 1-3 3h-6l-5 4v-4H6a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3M8 9h8m-8 3.5h5",
  bot: "M7 8h10a3 3 0 0 1 3 3v6a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3v-6a3 3 0 0 1 3-3m5 0V4M9 13v2m6-2v2",
  program: "m8 7-5 5 5 5m8-10 5 5-5 5M13.5 5l-3 14",
  offline: "M3 9a14 14 0 0 1 18 0M7 13.5a8 8 0 0 1 10 0M12 18v.1M4 3l16 18",
  crown: "M5 18 3 7l5.5 4L12 5l3.5 6L21 7l-2 11z",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0m10 2.5a2.5 2.5 0 1 0 0-5 2.5 2.5 0 0 0 0 5",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  share: "M12 15V3M8 7l4-4 4 4M7 11H5v10h14V11h-2",
  qr: "M4 4h6v6H4zm10 0h6v6h-6zM4 14h6v6H4zm10 0h2v3h4v3m-6 0h2m4-6v.1",
  play: "M7 4v16l13-8z",
  pause: "M8 5v14m8-14v14",
  send: "M4 12 3 4l18 8-18 8zh8",
  lock: "M5 11h14v10H5zm3 0V7a4 4 0 0 1 8 0v4",
  bulb: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zm1 4h4",
  globe: "M12 21a9 9 0 1 0 0-18 9 9 0 0 0 0 18m0 0c-5-5-5-13 0-18 5 5 5 13 0 18m-9-9h18",
  person: "M12 11a4 4 0 1 0 0-8 4 4 0 0 0 0 8M4 21c0-9 16-9 16 0",
  people:
    "M9 11a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7m-7 9c0-8 14-8 14 0m0-9c4 0 4-7 0-7m3 11q3 1 3 5",
  table: "M3 9c0-5 18-5 18 0s-18 5-18 0m3 3-1 8m13-8 1 8m-7-7v5",
  sliders: "M4 7h16M4 17h16M9 4v6m6 4v6",
  exit: "M10 4H4v16h6m0-8h11m-4-4 4 4-4 4",
  medal: "M12 15a6 6 0 1 0 0-12 6 6 0 0 0 0 12m-3.5-1L7 22l5-3 5 3-1.5-8",
  flag: "M5 21V4h14l-3 4.5 3 4.5H5",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export const icon = (name) => svg("0 0 24 24", `<path d="${PATHS[name]}"/>`, "icon");
