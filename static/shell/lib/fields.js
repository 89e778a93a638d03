/** Form fields. A setting reports a wish, and then shows whatever it is told. */

import { h } from "../dom.js";
import { t } from "../words.js";
import { iconButton } from "./overlays.js";

/**
 * @typedef {{label: string, help?: string}} Wording
 * @typedef {{element: HTMLElement, show: (value: any) => void}} Field
 */

let made = 0;

const caption = (/** @type {Wording} */ { label, help }) =>
  h("span", "caption", label, help && h("small", {}, help));

/** @param {string} label @param {import("../dom.js").Attributes} [attributes] */
export function textField(label, attributes) {
  const input = h("input", { class: "input", dir: "auto", spellcheck: "false", ...attributes });
  return { element: h("label", "field", caption({ label }), input), input };
}

/**
 * For a password that a table or a server shares. It is not of type "password", because a password
 * manager would fill that with this site's admin token, and offer to replace the token with it.
 * @param {import("../dom.js").Attributes} [attributes]
 */
export const passwordField = (attributes) =>
  textField(t("password.label"), {
    autocomplete: "off",
    autocapitalize: "none",
    autocorrect: "off",
    ...attributes,
  });

/** @param {Wording} wording @param {(on: boolean) => void} change @param {boolean} [on] @returns {Field} */
export function toggle(wording, change, on = false) {
  const input = h("input", { type: "checkbox", role: "switch", checked: on });
  input.onchange = () => change(input.checked);
  return {
    element: h("label", "field inline", caption(wording), input),
    show(value) {
      input.checked = value;
    },
  };
}

/**
 * One of several values or, with `least`, that many or more of them.
 * @template Value
 * @param {Wording} wording
 * @param {[Value, ...import("../dom.js").Child[]][]} entries Each value, then what shows it.
 * @param {(value: any) => void} change
 * @param {number} [least]
 * @returns {Field}
 */
export function choice(wording, entries, change, least) {
  const name = `choice-${++made}`;
  const inputs = entries.map(() => h("input", { type: least ? "checkbox" : "radio", name }));
  const labels = entries.map(([, ...look], at) => h("label", {}, inputs[at], look));
  const legend = h("legend", {}, caption(wording));
  const element = h("fieldset", "field", legend, h("div", "segments", labels));
  element.onchange = ({ target }) => {
    const picked = entries.filter((_, at) => inputs[at].checked).map(([value]) => value);
    if (picked.length >= (least ?? 1)) change(least ? picked : picked[0]);
    else if (target instanceof HTMLInputElement) target.checked = true;
  };
  return {
    element,
    show(value) {
      for (const [at, [each]] of entries.entries())
        inputs[at].checked = [value].flat().includes(each);
    },
  };
}

/**
 * @param {Wording} wording
 * @param {{min: number, max: number}} bounds
 * @param {(value: number) => void} change
 * @returns {Field}
 */
export function stepper(wording, { min, max }, change) {
  const id = `number-${++made}`;
  const input = h("input", { id, class: "input", type: "number", inputmode: "numeric", min, max });
  let typing = false;
  /** @param {number} by */
  function step(by) {
    const value = Math.max(min, Math.min(max, Math.round(Number(input.value)) + by));
    typing = false;
    input.value = `${value}`;
    change(value);
  }
  input.oninput = () => {
    typing = true;
  };
  input.onchange = () => step(0);
  const controls = [
    iconButton("minus", t("less", wording), () => step(-1)),
    input,
    iconButton("plus", t("more", wording), () => step(1)),
  ];
  const label = h("label", { for: id }, caption(wording));
  return {
    element: h("div", "field inline", label, h("div", "stepper", controls)),
    show(value) {
      if (!typing) input.value = value;
    },
  };
}
