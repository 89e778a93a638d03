/** The dialog that asks for a name. */

import { h } from "../dom.js";
import { textField } from "../lib/fields.js";
import { dialog } from "../lib/overlays.js";

/**
 * It stays open until a name is accepted. `choose` submits a name as if it had been typed.
 * @param {{title: string, verb: string, label: string, help?: string, value?: string}} wording
 * @param {(name: string) => Promise<boolean>} submit Answers whether the name was accepted.
 * @param {Node} [more] It goes under the form.
 */
export function askName({ title, verb, label, help, value }, submit, more) {
  const { element, input } = textField(label, { value, required: true, autocomplete: "off" });
  const button = h("button", { class: "button primary", type: "submit" }, verb);
  const form = h("form", "beside", element, button);
  const asking = dialog(title, !!help && h("p", {}, help), form, more);

  /** @param {string} name */
  async function choose(name) {
    if (button.ariaDisabled === "true") return;
    button.ariaDisabled = "true";
    if (await submit(name)) asking.close();
    button.ariaDisabled = "false";
  }
  form.onsubmit = (event) => {
    event.preventDefault();
    choose(input.value);
  };
  input.focus();
  input.select();
  return { choose };
}
