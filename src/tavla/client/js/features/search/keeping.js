// Names a collection, and keeps a search's result as one.

import { oneFieldForm } from "../../components/page/one-field-form.js";
import { request } from "../../net/backend.js";
import { goTo } from "../../ui/address.js";
import { decimal, t } from "../../ui/text.js";
import { openDialog } from "../../ui/widgets.js";

/** As in `study/schemas/collections.py`. */
const [LONGEST_NAME, MOST_POSITIONS] = [60, 1000];

/**
 * @param {string} title @param {string} proposal
 * @param {(name: string, isOpen: () => boolean) => Promise<unknown>} save @param {Child} [detail]
 */
export function askForName(title, proposal, save, detail) {
  const letters = [...proposal];
  if (letters.length > LONGEST_NAME) letters.splice(LONGEST_NAME - 1, letters.length, "…");
  const form = oneFieldForm({
    label: t("collection.name"),
    action: t("names.save"),
    value: letters.join(""),
    async submit(name) {
      if (!name.trim()) return form.querySelector("input")?.focus();
      await save(name, () => dialog.open && dialog.isConnected);
      dialog.close();
    },
  });
  const dialog = openDialog(title, detail, form);
  const input = /** @type {HTMLInputElement} */ (form.querySelector("input"));
  Object.assign(input, { maxLength: LONGEST_NAME, required: true });
  input.focus();
  input.select();
}

/** @param {Schemas["Query"]} query @param {number} total of its result @param {string} proposal */
export function keepResult(query, total, proposal) {
  const detail =
    total > MOST_POSITIONS
      ? t("collection.cut", { most: decimal(MOST_POSITIONS, 0), total: decimal(total, 0) })
      : t("collection.keeps", { count: total });
  /** @param {string} name @param {() => boolean} isOpen */
  async function save(name, isOpen) {
    const body = { name, query, limit: MOST_POSITIONS };
    const { id } = await request("POST /api/collections", { body });
    if (isOpen()) goTo(`#/collection/${id}`);
  }
  askForName(t("collection.keep"), proposal, save, detail);
}
