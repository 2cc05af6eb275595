// How dice follow from a secret, seeds and links, as in formats/proof.py.

import { fromHex, hmac, sha256, toHex } from "./hashes.js";

const FAIR_BYTES = 252;

/** @param {string} secret @param {(string | null)[]} parts seeds, or a throw's links */
export const keyOf = (secret, parts) => hmac(fromHex(secret), parts.join(":"));

/** @param {Uint8Array} key @param {number} number */
export function keyedThrow(key, number) {
  const dice = [];
  for (let block = 0; dice.length < 2; block++) {
    const fair = hmac(key, `${number}:${block}`).filter((byte) => byte < FAIR_BYTES);
    dice.push(...fair.map((byte) => (byte % 6) + 1));
  }
  return dice.slice(0, 2);
}

/** @param {Uint8Array} key of the secret and the seeds @param {number} number */
export const serverLink = (key, number) => toHex(hmac(key, `link:${number}`));

/** @param {string} server @param {(string | null)[]} links */
export const linkedThrow = (server, links) => keyedThrow(keyOf(server, links), 0);

/** @param {Uint8Array} value @param {number} times */
export function hashed(value, times) {
  let result = value;
  for (let n = 0; n < times; n++) result = sha256(result);
  return result;
}

/** The link that comes so many places earlier in the same chain. @param {string} link */
export const hashedLink = (link, times = 1) => toHex(hashed(Uint8Array.from(fromHex(link)), times));

/** The number of the links for the next throw. @param {TableView} view */
export const linkNumber = ({ throws, results }) => throws + results.length;
