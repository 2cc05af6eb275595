// What this browser keeps about each match's dice.

import { refusalOf } from "../model/refusal.js";
import { readStored, store } from "../ui/storage.js";

/**
 * Each list keeps every version that was shown, so that a later change by the server is caught.
 * @typedef {object} DiceRecord
 * @property {string[]} hashes
 * @property {string[]} seeds as "seat:seed"
 * @property {string[]} throws made without links, as "number:dice", with a "!" where order counts
 * @property {string[]} promises as "link number:start of the hash of the server's link"
 * @property {number[]} checked the link numbers of the throws that were checked as they came
 * @property {string[]} gaps the throws that were seen not to be covered, as "link number:seat"
 * @property {boolean} [failed] a throw was wrong as it came
 * @property {string} [sent] the seed that this browser chose
 * @property {boolean} [unconfirmed] the server has not said that it got that seed
 * @property {{number: number, heads: (string | undefined)[], unasked: boolean}} [given] its
 *   furthest link, the chains at that time, and whether it went without a press
 * @property {string} [key] the seat's key, also for rematches, from the device that had the seat before
 */

/** Released browsers hold records under this key. @param {string} id */
const keyOf = (id) => `tavla.witness.1.${id}`;

/** @param {string} id @returns {DiceRecord} */
export function loadRecord(id) {
  const blank = { hashes: [], seeds: [], throws: [], promises: [], checked: [], gaps: [] };
  try {
    return { ...blank, ...JSON.parse(readStored(keyOf(id)) ?? "{}") };
  } catch {
    return blank;
  }
}

/** @param {string} id @param {DiceRecord} record */
const saveRecord = (id, record) => store(keyOf(id), JSON.stringify(record));

/** Add to the record's lists, and set its other fields. @param {string} id @param {Partial<DiceRecord>} news */
export function addToRecord(id, news) {
  const record = loadRecord(id);
  const merged = Object.entries(news).map(([name, value]) => {
    const known = record[/** @type {keyof DiceRecord} */ (name)];
    return [name, Array.isArray(known) ? [...new Set([known, value].flat())] : value];
  });
  saveRecord(id, { ...record, ...Object.fromEntries(merged) });
}

/** They are most of a record, and of no more use once they have matched the secret. @param {string} id */
export const dropPromises = (id) => saveRecord(id, { ...loadRecord(id), promises: [] });

/** The key stays, since a rematch may need it. @param {string} id */
export function deleteDiceRecord(id) {
  const { key } = loadRecord(id);
  store(keyOf(id), null);
  if (key) addToRecord(id, { key });
}

/**
 * Send this browser's seed, and note whether it arrived.
 * @param {string} id @param {string} seed @param {() => Promise<unknown>} send
 */
export async function sendSeed(id, seed, send) {
  if (loadRecord(id).sent !== seed) addToRecord(id, { sent: seed, unconfirmed: true });
  try {
    await send();
    addToRecord(id, { unconfirmed: false });
  } catch (error) {
    const { code } = refusalOf(error);
    if (code === "seat_taken") addToRecord(id, { sent: undefined, unconfirmed: undefined });
    if (code !== "already_seated") throw error; // another tab or device was first
  }
}

/** The server's hash as it was first shown, and the heads of the players' chains. @param {TableView} view */
export function recordedHashes({ id, proof, chains }) {
  const hashes = [
    loadRecord(id).hashes[0] ?? proof?.commitment,
    ...((chains && proof?.seeds) || []),
  ];
  return [...new Set(hashes.filter((hash) => !!hash))];
}
