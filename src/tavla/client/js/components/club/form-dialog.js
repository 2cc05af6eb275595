// A dialog whose buttons each do some work, and close it once that is done.

import { button, openDialog } from "../../ui/widgets.js";
import { Notice } from "../page/notice.js";

/** @typedef {(label: string, work: (notice: Notice) => Promise<unknown>, kind?: string) => HTMLButtonElement} FormButton */

/**
 * It stays open if the work gives "stay", or throws a refusal, which is then shown in it.
 * @param {string} title @param {(command: FormButton, notice: HTMLElement) => Child[]} content
 */
export function openForm(title, content) {
  const notice = new Notice();
  /** @type {FormButton} */
  const command = (label, work, kind) => {
    const run = async () => {
      notice.show();
      if ((await work(notice)) !== "stay") dialog.close();
    };
    return button(label, () => run().catch(notice.catch), kind);
  };
  const dialog = openDialog(title, ...content(command, notice.element));
  return dialog;
}
