// What all tabs of a browser remember of each call: that it has sounded, or was put away.

import { readStored, store } from "../../ui/storage.js";

/** @typedef {{id: string, version?: string, kind?: string}} Noted a call, or what else rings */
/** @typedef {{heard?: string, away?: string, quietUntil?: number}} Memo the first two are versions */

export const MEMORY = "tavla.calls.1";
const KEPT = 200;
/** Turns that follow each other so fast are being played on another device. */
const TURNS_MILLISECONDS = 5 * 60_000;
/** For so long, news of a table that some tab has shown may still be on its way to the others. */
const SEEN_MILLISECONDS = 2000;

/** A map that is stored as its entries. A damaged one is empty. @param {string} key */
export function storedMap(key) {
  try {
    return new Map(JSON.parse(readStored(key) ?? "[]"));
  } catch {
    return new Map();
  }
}

/** The latest last. @returns {Map<string, Memo>} */
const recall = () => storedMap(MEMORY);

/** @param {string} id @param {Memo} changes */
function note(id, changes) {
  const memos = recall();
  const memo = { ...memos.get(id), ...changes };
  memos.delete(id);
  store(MEMORY, JSON.stringify([...memos, [id, memo]].slice(-KEPT)));
}

/** Until it changes. @param {Noted} call */
export const putAway = ({ id, version = "" }) => note(id, { away: version });

/** @param {Noted} call */
export const isPutAway = ({ id, version = "" }) => recall().get(id)?.away === version;

/** Put away while its score is kept at a board, as that of one match at a time is. */
export const boardCall = (tournament = "", pairing = "", version = 0) => ({
  id: "board",
  version: `${[tournament, pairing, version]}`,
});

/** Her turn there is no news to her. @param {string} table */
export const noteSeen = (table) => note(table, { quietUntil: Date.now() + SEEN_MILLISECONDS });

/** Whether it is to sound. That is true once at most. @param {Noted} call @param {number} arrived */
export function claimSound({ id, kind, version = "" }, arrived) {
  const { heard, quietUntil = 0 } = recall().get(id) ?? {};
  if (heard === version) return false;
  const isQuiet = arrived < quietUntil;
  const staysQuiet = kind === "turn" && !isQuiet;
  note(id, { heard: version, quietUntil: staysQuiet ? arrived + TURNS_MILLISECONDS : quietUntil });
  return !isQuiet;
}
