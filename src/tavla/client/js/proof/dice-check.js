// Records the dice that this browser is shown, and checks them against the revealed secret.

import { refusalOf } from "../net/http.js";
import { fromHex, hmac, sha256, toHex } from "./hashes.js";

/**
 * Each list keeps every version that was shown, so that a later change by the server is caught.
 * @typedef {object} DiceRecord
 * @property {string[]} hashes
 * @property {string[]} seeds as "seat:seed"
 * @property {string[]} throws as "number:dice", with a "!" where their order counts
 * @property {string} [sent] the seed that this browser chose
 * @property {boolean} [unconfirmed] the server has not said that it got that seed
 */
/**
 * @typedef {object} DiceCheck
 * @property {"typed" | "pending" | "verified" | "unwitnessed" | "unseeded" | "failed"} verdict
 * @property {number} count
 * @property {number} seen
 */

const FAIR_BYTES = 252;
/**
 * The records that could not be stored, because storage is off or full.
 * @type {Map<string, DiceRecord>}
 */
const unsaved = new Map();

/** Released browsers hold records under this key. @param {string} id */
const keyOf = (id) => `tavla.witness.1.${id}`;

/** @param {string} id @returns {DiceRecord} */
function loadRecord(id) {
  const blank = { hashes: [], seeds: [], throws: [] };
  try {
    return unsaved.get(id) ?? { ...blank, ...JSON.parse(localStorage.getItem(keyOf(id)) ?? "{}") };
  } catch {
    return blank;
  }
}

/** @param {string} id @param {DiceRecord} record */
function saveRecord(id, record) {
  try {
    localStorage.setItem(keyOf(id), JSON.stringify(record));
  } catch {
    unsaved.set(id, record);
  }
}

/** @param {string} id */
export function deleteDiceRecord(id) {
  try {
    localStorage.removeItem(keyOf(id));
  } catch {
    unsaved.delete(id);
  }
}

/**
 * Record a view's commitment, seeds and throws, before its seats are swapped.
 * @param {TableView} view
 */
export function recordDice({ id, proof, you, roll, throws, opening_throws }) {
  if (!proof || proof.secret) return;
  const record = loadRecord(id);
  const seeds = proof.seeds.flatMap((seed, seat) => (seed === null ? [] : `${seat}:${seed}`));
  if (record.sent && !record.unconfirmed)
    seeds.push(...you.map((seat) => `${seat}:${record.sent}`));
  const thrown = opening_throws.map((dice, number) => `${number}:${dice.join("")}!`);
  if (roll) thrown.push(`${throws - 1}:${roll.join("")}`);
  saveRecord(id, {
    ...record,
    hashes: [...new Set([...record.hashes, proof.commitment])],
    seeds: [...new Set([...record.seeds, ...seeds])],
    throws: [...new Set([...record.throws, ...thrown])],
  });
}

/**
 * Send this browser's seed. It is drawn only after the server's commitment has arrived.
 * @param {string} id @param {(seed: string) => Promise<unknown>} send
 */
export async function sendSeed(id, send) {
  const record = loadRecord(id);
  const sent = record.sent ?? toHex(crypto.getRandomValues(new Uint8Array(16)));
  saveRecord(id, { unconfirmed: !record.sent, ...record, sent });
  try {
    await send(sent);
    saveRecord(id, { ...loadRecord(id), unconfirmed: false });
  } catch (error) {
    const { code } = refusalOf(error);
    if (code === "seat_taken")
      saveRecord(id, { ...loadRecord(id), sent: undefined, unconfirmed: undefined });
    if (code !== "already_seated") throw error; // another tab or device was first
  }
}

/** @param {View} view */
export const recordedHash = ({ id, proof }) => loadRecord(id).hashes[0] ?? proof?.commitment;

/** A throw, as `keyed_dice` makes it. @param {number[]} key @param {number} number */
function fairThrow(key, number) {
  const dice = [];
  for (let block = 0; dice.length < 2; block++) {
    const fair = hmac(key, `${number}:${block}`).filter((byte) => byte < FAIR_BYTES);
    dice.push(...fair.map((byte) => (byte % 6) + 1));
  }
  return dice.slice(0, 2);
}

/** @param {View} view @param {number[][]} throws as the server lists them @returns {DiceCheck} */
export function checkDice({ id, proof, setup, turned, phase }, throws) {
  const record = loadRecord(id);
  const numbers = record.throws.map((note) => Number.parseInt(note, 10));
  const counts = {
    count: throws.length,
    seen: new Set(numbers.filter((n) => n < throws.length)).size,
  };
  if (!proof) return { verdict: record.hashes.length ? "failed" : "typed", ...counts };
  if (!proof.secret) return { verdict: phase === "over" ? "failed" : "pending", ...counts };
  const secret = fromHex(proof.secret);
  const key = hmac(secret, proof.seeds.join(":"));
  const seeds = proof.seeds.map((seed, seat) => `${seat}:${seed}`);
  const holds =
    [proof.commitment, ...record.hashes].every((hash) => hash === toHex(sha256(secret))) &&
    record.seeds.every((seed) => seeds.includes(seed)) &&
    setup.seats.every(({ level }, seat) => !level || !proof.seeds[turned ? 1 - seat : seat]) &&
    throws.every((dice, number) => `${dice}` === `${fairThrow(key, number)}`) &&
    record.throws.every((note, index) => {
      const fair = fairThrow(key, numbers[index]);
      const [ordered, highFirst] = [fair, fair.toSorted((a, b) => b - a)].map((d) => d.join(""));
      return [`${ordered}!`, highFirst].includes(note.split(":")[1]);
    });
  if (!holds) return { verdict: "failed", ...counts };
  if (!record.hashes.length) return { verdict: "unwitnessed", ...counts };
  // A seed that was lost on its way is no fault of the server's, but proves nothing either.
  const lost = record.sent && !proof.seeds.includes(record.sent);
  return { verdict: lost ? "unseeded" : "verified", ...counts };
}
