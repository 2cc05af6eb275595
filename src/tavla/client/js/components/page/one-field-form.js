// A form of one field. A refusal is shown under it, and what was typed stays.

import { html } from "../../ui/dom.js";
import { button, field, form } from "../../ui/widgets.js";
import { Notice } from "./notice.js";

/**
 * @param {object} form
 * @param {string} form.label
 * @param {string} form.action what its button says
 * @param {string} [form.value]
 * @param {(value: string) => Promise<unknown>} form.submit
 */
export function oneFieldForm({ label, action, value = "", submit }) {
  const notice = new Notice();
  const input = html("input", { type: "text", value, spellcheck: "false", autocomplete: "off" });
  const send = () => {
    notice.show();
    return submit(input.value).catch((error) => {
      notice.catch(error);
      input.focus();
    });
  };
  return form("one-field", field(label, input), button(action, send, "primary"), notice.element);
}
