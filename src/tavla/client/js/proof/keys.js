// The keys from which this browser makes its chains for the dice. The server never gets one.

const STORED = "tavla.dice-keys.1";
const MOST_KEPT = 8;
// The form of the server's own codes, so that one can follow such a code on paper.
const LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const LENGTH = 20;

/** The keys while storage is off or full. @type {string[]} */
let unsaved = [];

/** The first makes new chains. The others may belong to matches that are under way. */
export function allKeys() {
  try {
    return unsaved.length ? unsaved : (localStorage.getItem(STORED)?.split(" ") ?? []);
  } catch {
    return [];
  }
}

/** @param {string[]} keys */
function keep(keys) {
  try {
    if (keys.length) localStorage.setItem(STORED, keys.join(" "));
    else localStorage.removeItem(STORED);
    unsaved = [];
  } catch {
    unsaved = keys;
  }
}

/** @param {string} letters */
const grouped = (letters) => letters.replace(/(.{4})(?=.)/g, "$1-");

/** The key for new chains, which is made at the first need. */
export function ownKey() {
  const random = crypto.getRandomValues(new Uint8Array(LENGTH));
  if (!allKeys().length) keep([grouped(Array.from(random, (n) => LETTERS[n % 32]).join(""))]);
  return allKeys()[0];
}

/** Use another device's key from now on. @param {string} [key] */
export function adoptKey(key) {
  if (key) keep([...new Set([key, ...allKeys()])].slice(0, MOST_KEPT));
}

export const forgetKeys = () => keep([]);

/**
 * A device link's or recovery key's two halves, however it was typed. Only `code` is for the server.
 * @param {string} typed
 */
export function splitCode(typed) {
  const upper = typed.normalize("NFKD").toUpperCase().replace(/[IL]/g, "1").replaceAll("O", "0");
  const letters = upper.replace(/[^0-9A-Z]/g, "");
  const diceKey = letters.length === 2 * LENGTH ? grouped(letters.slice(LENGTH)) : undefined;
  return { code: letters.slice(0, LENGTH), diceKey };
}
