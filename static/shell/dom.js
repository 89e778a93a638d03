/** Building and updating elements. A string is always inserted as text, never as HTML. */

import { loadFile } from "./net/files.js";

/**
 * @typedef {Node | string | number | false | null | undefined} Child
 * @typedef {Record<string, any>} Attributes A name such as `onclick` adds a listener, and `style`
 *   is an object of CSS properties. Null or false removes an attribute, except that `aria-*` gets
 *   "false".
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | string} [attributes] A string is the class.
 * @param {...(Child | Child[])} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  if (tag === "button") element.setAttribute("type", "button");
  set(element, typeof attributes === "string" ? { class: attributes } : attributes);
  fill(element, ...children);
  return element;
}

/** @param {HTMLElement | SVGElement} element @param {Attributes} attributes */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") {
      // The Content-Security-Policy forbids a `style` attribute, but allows setting properties.
      for (const property in value) element.style.setProperty(property, value[property]);
    } else if (value == null) element.removeAttribute(name);
    else if (typeof value === "boolean" && !name.startsWith("aria-")) {
      element.toggleAttribute(name, value);
    } else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
  }
}

/** Replaces an element's children. @param {Element} element @param {...(Child | Child[])} children */
export function fill(element, ...children) {
  const present = children.flat().filter((child) => child != null && child !== false);
  element.replaceChildren(...present.map((child) => (child instanceof Node ? child : `${child}`)));
}

/**
 * Sets the text only if it differs, so that text the user has selected stays selected.
 * @param {Node} node @param {string | number} text
 */
export function write(node, text) {
  if (node.textContent !== `${text}`) node.textContent = `${text}`;
}

/**
 * A decorative picture from our own SVG markup, which must hold no user's text and no `style`.
 * @param {string} viewBox @param {string} markup @param {string} [className]
 */
export function svg(viewBox, markup, className) {
  const picture = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  set(picture, { viewBox, class: className, "aria-hidden": true });
  picture.innerHTML = markup;
  return picture;
}

/**
 * Moves the focus to a new screen's heading, for keyboard and screen reader users.
 * @param {Element} screen
 */
export function focusHeading(screen) {
  const heading = screen.querySelector("h1");
  heading?.setAttribute("tabindex", "-1");
  heading?.focus({ preventScroll: true });
}

/** @type {WeakMap<Element, unknown>} */
const keys = new WeakMap();

/**
 * Makes `parent`'s children match `items`. An element lives as long as its key does, and the one
 * that has the focus is never detached.
 *
 * A child whose item has gone keeps its place, marked `data-gone`, while it holds a kept control
 * (see press.js) or while `parent` has `data-still`. In the second case it is only an inert gap.
 * @template Item
 * @template {Element} Made
 * @param {Element} parent
 * @param {readonly Item[]} items
 * @param {(item: Item, index: number) => string | number} key Unique among the items.
 * @param {(item: Item, index: number) => Made} create
 * @param {(element: Made, item: Item, index: number) => void} [update] Also runs on new elements.
 * @returns {Made[]}
 */
export function keyed(parent, items, key, create, update) {
  const old = new Map([...parent.children].map((child) => [keys.get(child), child]));
  const wanted = items.map((item, index) => {
    const id = key(item, index);
    const element = /** @type {Made} */ (old.get(id) ?? create(item, index));
    keys.set(element, id);
    update?.(element, item, index);
    return element;
  });
  for (const child of [...parent.children]) {
    const gone = !wanted.includes(/** @type {Made} */ (child));
    if (!gone && !child.hasAttribute("data-gone")) continue;
    const kept = child.matches("[data-kept]") || !!child.querySelector("[data-kept]");
    if (gone && !kept && !parent.hasAttribute("data-still")) child.remove();
    else set(/** @type {HTMLElement} */ (child), { "data-gone": gone, inert: gone && !kept });
  }
  let next = parent.firstElementChild;
  for (const element of wanted) {
    while (next?.hasAttribute("data-gone")) next = next.nextElementSibling;
    if (element === next || (element.parentNode && element.contains(document.activeElement))) {
      next = element.nextElementSibling;
    } else parent.insertBefore(element, next);
  }
  return wanted;
}

/** Stylesheets apply in this order, and all others after them, whichever loads first. */
const SHELL_STYLES = ["shell/styles/board.css", "shell/styles/room.css"];

/** Loads a stylesheet, once. @param {string} path Relative to `static/`. */
export function addStyles(path) {
  const rank = SHELL_STYLES.includes(path) ? SHELL_STYLES.indexOf(path) : SHELL_STYLES.length;
  return loadFile(
    path,
    (href) =>
      new Promise((onload, onerror) => {
        const link = h("link", { rel: "stylesheet", href, "data-rank": rank, onload, onerror });
        link.addEventListener("error", () => link.remove());
        const added = [...document.querySelectorAll("link[data-rank]")];
        const next = added.find((each) => Number(each.getAttribute("data-rank")) > rank);
        document.head.insertBefore(link, next ?? null);
      }),
  );
}
