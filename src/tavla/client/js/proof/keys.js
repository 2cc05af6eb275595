// The keys from which this browser makes its chains for the dice. The server never gets one.

import { readStored, store } from "../ui/storage.js";

const STORED = "tavla.dice-keys.1";
const MOST_KEPT = 4;
// The form of the server's own codes, so that one can follow such a code on paper.
const LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const LENGTH = 20;
const CHECKED_LETTERS = 18; // the rest shows a typing error
const FIRST = "U"; // no code of the server's has it, so a key is never sent in the place of one
const PART = RegExp(`.[^${FIRST}]{0,${LENGTH - 1}}`, "g");

/** The first makes new chains. The others may belong to matches that are under way. */
export const allKeys = () => readStored(STORED)?.split(" ") ?? [];

/** @param {string[]} keys */
const keep = (keys) => store(STORED, keys.join(" ") || null);

/** @param {string} letters */
const grouped = (letters) => letters.replace(/(.{4})(?=.)/g, "$1-");

/** @param {string} letters */
function withCheck(letters) {
  const sum = [...letters].reduce(
    (rest, letter) => (32 * rest + LETTERS.indexOf(letter)) % 1021,
    1,
  );
  return grouped(letters + LETTERS[sum >> 5] + LETTERS[sum % 32]);
}

/** The key for new chains, which is made at the first need. */
export function ownKey() {
  const random = crypto.getRandomValues(new Uint8Array(CHECKED_LETTERS - 1));
  const letters = FIRST + Array.from(random, (n) => LETTERS[n % 32]).join("");
  if (!allKeys().length) keep([withCheck(letters)]);
  return allKeys()[0];
}

/** @param {string[]} keys */
const merged = (keys) => [...new Set([...keys, ...allKeys()])].slice(0, MOST_KEPT);

/** Add another device's keys. Its first makes the new chains here too. @param {string[]} keys */
export const adoptKeys = (keys) => keep(merged(keys));

/** Whether `adoptKeys` would change nothing. @param {string[]} keys */
export const hasKeys = (keys) => `${merged(keys)}` === `${allKeys()}`;

export const forgetKeys = () => keep([]);

/** What follows the server's code in a link to another device. */
export const keysForLink = () => ["", ...new Set([ownKey(), ...allKeys()])].join("-");

/**
 * The parts of a device link or recovery key, however it was typed. Only `code` is for the server.
 * @param {string} typed
 */
export function splitCode(typed) {
  const upper = typed.normalize("NFKD").toUpperCase().replace(/[IL]/g, "1").replaceAll("O", "0");
  const parts = [...(upper.replace(/[^0-9A-Z]/g, "").match(PART) ?? [])];
  const code = parts.find((part) => !part.startsWith(FIRST)) ?? "";
  const isWhole = (/** @type {string} */ key) =>
    withCheck(key.slice(0, CHECKED_LETTERS)) === grouped(key);
  return { code, diceKeys: parts.filter((part) => part !== code && isWhole(part)).map(grouped) };
}
