// Starts a match, and goes to its table.

import { request } from "../../net/http.js";
import { keepNote, readNote } from "../../ui/tab-notes.js";

const AGREED = "tavla.agreed";

/** Whether this tab went to a table in order to play there. @param {string} id */
export const hasAgreedTo = (id) => readNote(AGREED) === id;

/**
 * Resolves once the table is shown, so that the button that asked stays busy until then.
 * @param {string} id
 */
export function goToTable(id) {
  keepNote(AGREED, id);
  location.assign(`#/table/${id}`);
  return new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
}

/**
 * @param {Schemas["Setup-Input"]} setup
 * @param {AbortSignal} signal a player who has left the screen is not pulled to the table
 */
export async function startMatch(setup, signal) {
  await goToTable((await request("POST /api/v1/tables", { body: setup, signal })).id);
}
