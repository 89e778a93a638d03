/** Pictures whose colours carry meaning, such as cards. */

import { h, svg } from "../dom.js";

/** @type {boolean | undefined} */
let forced;

/** Whether Chromium's forced dark mode is on in a form that a page cannot opt out of. */
function darkIsForced() {
  const probe = h("i", { style: { "color-scheme": "only light", color: "CanvasText" } });
  document.body.append(probe);
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color === "rgb(255, 255, 255)";
}

/**
 * Like `svg`. Forced dark mode takes a small SVG for an icon, and turns its dark parts light, so a
 * black card would be white. There the picture is laid out at full size, inside one that scales it.
 * @param {number} width @param {number} height @param {string} markup @param {string} className
 */
export function artwork(width, height, markup, className) {
  forced ??= darkIsForced();
  const size = `width="${width}" height="${height}"`;
  const nested = `<foreignObject ${size}><svg ${size} display="block">${markup}</svg></foreignObject>`;
  return svg(`0 0 ${width} ${height}`, forced ? nested : markup, className);
}
