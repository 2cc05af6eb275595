// Starts a match, and goes to its table.

import { onDevice } from "../../model/place.js";
import { goTo } from "../../ui/address.js";
import { keepNote, readNote } from "../../ui/storage.js";
import { mayLeaveForAnother } from "./running-clocks.js";

const AGREED = "tavla.agreed";
/** In the place of a table's ID, and the tab's note with the setup of that table. */
export const [NEW_TABLE, ORDERED] = ["new", "tavla.ordered"];

/** Whether this tab went to a table in order to play there. @param {string} id */
export const hasAgreedTo = (id) => readNote(AGREED) === id;

/**
 * Resolves once the table is shown, so that the button that asked stays busy until then.
 * @param {string} id
 */
export function goToTable(id) {
  keepNote(AGREED, id);
  goTo(`#/table/${id}`);
  return new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
}

/**
 * @param {Host} host @param {Schemas["Setup-Input"]} setup
 * @param {AbortSignal} signal a player who has left the screen is not pulled to the table
 */
export async function startMatch(host, setup, signal) {
  if (await mayLeaveForAnother()) await goToTable(await host.createTable(setup, signal));
}

/**
 * The same where a device's Python may not have started: it goes to the board at once, and has the
 * match set up there.
 * @param {Host} host @param {Schemas["Setup-Input"]} setup @param {AbortSignal} signal
 */
export function startAtOnce(host, setup, signal) {
  if (!onDevice) return startMatch(host, setup, signal);
  keepNote(ORDERED, JSON.stringify(setup));
  return goToTable(NEW_TABLE);
}
