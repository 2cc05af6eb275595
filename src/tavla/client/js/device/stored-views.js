// What Python has stored for the page, so that a screen need not wait until Python has started.

import { RefusalError } from "../model/refusal.js";
import { has, read } from "./storage.js";

/** `FORMAT` in `tavla/device/storage.py`. */
export const FORMAT = "1";

/** @param {string} prefix */
export async function entries(prefix) {
  const { value, failure, reason } = await read(prefix);
  if (!value) throw new RefusalError({ code: failure, details: { reason }, message: reason });
  return value;
}

/** The JSON under the keys with this beginning. @param {string} prefix */
async function parsedUnder(prefix) {
  const [[format], found] = await Promise.all([entries("format"), entries(prefix)]);
  if (format && format[1] !== FORMAT)
    throw new RefusalError({ code: "device_newer", details: {}, message: "" });
  return found.map(([, text]) => JSON.parse(`${text}`));
}

/** Whether there is a review, or a finished match that waits for one. */
export async function hasReviews() {
  const found = await Promise.all(["study/rows/review/", "unreviewed/"].map(has));
  return found.some(({ value }) => value);
}

/** A table as it was last stored. @param {string} id @returns {Promise<TableView | undefined>} */
export const lastView = async (id) =>
  (await parsedUnder(`view/${id}`)).find((view) => view.id === id);

/**
 * The matches, the most recently played first.
 * @param {{finished?: boolean, limit?: number}} query @returns {Promise<Schemas["SummaryView"][]>}
 */
export const summaries = async ({ finished, limit }) =>
  (await parsedUnder("summary/"))
    .filter((summary) => summary.finished === (finished ?? summary.finished))
    .sort((one, other) => other.updated_at - one.updated_at)
    .slice(0, limit);
