/**
 * Form fields. A field reports the user's change to a callback, and its `show` sets the value that
 * it displays.
 */

import { h } from "../dom.js";
import { t } from "../words.js";
import { iconButton } from "./overlays.js";

/**
 * @typedef {{label: string, help?: string}} Wording
 * @typedef {{element: HTMLElement, show: (value: any) => void}} Field
 */

/** After this long, a typed number counts even if the focus stays in its field. */
const TYPING_PAUSE_MS = 1000;

let made = 0;

const caption = (/** @type {Wording} */ { label, help }) =>
  h("span", "caption", label, help && h("small", {}, help));

/** @param {string} label @param {import("../dom.js").Attributes} [attributes] */
export function textField(label, attributes) {
  const input = h("input", { class: "input", dir: "auto", spellcheck: "false", ...attributes });
  return { element: h("label", "field", caption({ label }), input), input };
}

/**
 * The field for a table's or a server's password. It is not of type "password", because a password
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

/**
 * Makes a text field save itself, like every other field: on Enter, and when the focus leaves it.
 * @param {ReturnType<typeof textField>} field
 * @param {(text: string) => unknown} save
 * @returns {Field}
 */
export function savedOnLeaving({ element, input }, save) {
  let shown = "";
  input.onchange = () => save(input.value);
  return {
    element,
    /** Text that is being typed is only replaced if the saved value changes. */
    show(value) {
      if (value !== shown) input.value = shown = value;
    },
  };
}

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
 * Radio buttons or, if `least` is given, checkboxes of which at least that many must be ticked.
 * @template Value
 * @param {Wording} wording
 * @param {[Value, ...import("../dom.js").Child[]][]} entries Each value, followed by its label's
 *   content.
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
  let shown = min;
  let pause = 0;
  /** @param {number} by */
  function step(by) {
    const typed = input.valueAsNumber;
    typing = false;
    // An empty field is not a zero.
    if (Number.isNaN(typed) && !by) return show(shown);
    show(Math.max(min, Math.min(max, Math.round(Number.isNaN(typed) ? shown : typed) + by)));
    change(shown);
  }
  /** @param {number} value */
  function show(value) {
    shown = value;
    if (!typing) input.value = `${value}`;
  }
  input.oninput = () => {
    typing = true;
    clearTimeout(pause);
    pause = setTimeout(() => input.value && input.validity.valid && commit(), TYPING_PAUSE_MS);
  };
  // Typing the number that was already there fires no `change` event, but it is still a choice.
  const commit = () => void (typing && step(0));
  input.onchange = input.onblur = commit;
  input.onkeydown = ({ key }) => void (key === "Enter" && commit());
  const controls = [
    iconButton("minus", t("less", wording), () => step(-1)),
    input,
    iconButton("plus", t("more", wording), () => step(1)),
  ];
  const label = h("label", { for: id }, caption(wording));
  return { element: h("div", "field inline", label, h("div", "stepper", controls)), show };
}
