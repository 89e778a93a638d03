/** Charts in SVG. Marks go by percentages, so text keeps its size. */

import { h, set } from "../shell/dom.js";
import { number } from "../shell/words.js";

/** @param {string} tag @param {Record<string, any>} attributes @param {(Node | string)[]} children */
function draw(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  set(element, attributes);
  element.append(...children);
  return element;
}

/** @param {number} fraction */
const pc = (fraction) => `${fraction * 100}%`;

/** @param {string} label @param {Node[]} marks */
const chart = (label, marks) =>
  h("div", "chart", draw("svg", { role: "img", "aria-label": label }, ...marks));

/** @param {number} y @param {string} kind */
const level = (y, kind) => draw("line", { class: kind, x2: "100%", y1: pc(y), y2: pc(y) });

/**
 * @param {[string, number][]} entries
 * @param {(value: number) => string} [format]
 * @param {number} [mark] A value to compare with.
 */
export function bars(entries, format = number, mark = 0) {
  const values = entries.map(([, value]) => value);
  const top = Math.max(...values) || 1;
  const slot = 1 / entries.length;
  const crowded = entries.length > 10;
  const marks = entries.flatMap(([label, value], n) => {
    const [x, y] = [pc((n + 0.5) * slot), pc(1 - value / top)];
    const box = { x: pc((n + 0.14) * slot), y, width: pc(slot * 0.72), height: pc(value / top) };
    const named = !crowded || n % Math.ceil(entries.length / 4) === Math.floor(entries.length / 8);
    return [
      draw("rect", { ...box, rx: 2 }, draw("title", {}, `${label} · ${format(value)}`)),
      ...(named ? [draw("text", { x, y: "100%", dy: 16 }, label)] : []),
      ...(!crowded || n === values.indexOf(top)
        ? [draw("text", { x, y, dy: -5 }, format(value))]
        : []),
    ];
  });
  const label = entries.map(([name, value]) => `${name}, ${format(value)}`).join("; ");
  return chart(label, [
    level(1, "axis"),
    ...(mark ? [level(1 - mark / top, "mark")] : []),
    ...marks,
  ]);
}
