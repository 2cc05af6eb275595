// What the browser keeps of the score and of the question. Each key ends in its form's version.

import { BAR, OFF } from "../../model/points.js";
import { CHECKERS } from "../../model/position.js";
import { MAX_LENGTH } from "../../model/setup.js";
import { Undoable } from "../../model/undoable.js";
import { readStored, store } from "../../ui/storage.js";
import { BLANK } from "./entry.js";

/** @import { Entry } from "./entry.js" */
/** @import { Clock } from "./clock.js" */
/** @import { Link, Sheet } from "./sheet.js" */

const [SHEET, ENTRIES] = ["tavla.score.1", "tavla.question.1"];
const KEPT_ENTRIES = 60;

/** What is damaged counts as absent. @template T @param {string} key @param {(value: T) => boolean} isSound */
function read(key, isSound) {
  try {
    /** @type {T} */
    const value = JSON.parse(readStored(key) ?? "null");
    return isSound(value) ? value : null;
  } catch {
    return null;
  }
}

/** @param {number} least @param {number} most @returns {(value: number) => boolean} */
const within = (least, most) => (value) =>
  Number.isInteger(value) && value >= least && value <= most;

const isPlayer = within(0, 1);

/** @param {Clock | null} clock */
const isClock = (clock) =>
  clock === null ||
  ([clock.setup.delay, clock.setup.reserve, clock.delay, clock.since ?? 0].every(Number.isFinite) &&
    [0, 1].every((player) => Number.isFinite(clock.reserves[player])) &&
    isPlayer(clock.turn ?? 0));

/** @param {Link} link */
const isLink = ({ tournament, title, pairing, version, entrants }) =>
  [tournament, title, pairing].every((text) => typeof text === "string") &&
  [version, entrants[0], entrants[1]].every(Number.isInteger);

/** @param {Sheet} sheet */
const isSheet = ({ names, near, matches, clock, lastClock }) =>
  [0, 1].every((player) => typeof names[player] === "string") &&
  isPlayer(near ?? 0) &&
  [clock, lastClock].every(isClock) &&
  matches.length > 0 &&
  matches.every(
    ({ length, games, link }) =>
      (!link || isLink(link)) &&
      within(1, MAX_LENGTH)(length) &&
      games.every(({ winner, points }) => isPlayer(winner) && within(1, 2)(points)),
  );

/** @param {Entry} entry */
const isEntry = ({ sides, walked, chosen, mover, dice }) =>
  sides.length === 2 &&
  sides.every((counts) => counts.length === BAR + 1 && counts.every(within(0, CHECKERS))) &&
  (walked === null || within(0, 23)(walked)) &&
  (chosen === null || within(OFF, BAR)(chosen)) &&
  isPlayer(mover) &&
  dice.length <= 2 &&
  dice.every(within(1, 6));

export const keptSheet = () => read(SHEET, isSheet);

/** @param {Sheet | null} sheet */
export const keepSheet = (sheet) => store(SHEET, sheet && JSON.stringify(sheet));

/** Another tab has changed the sheet. @param {AbortSignal} signal @param {() => void} changed */
export const onSheetChange = (signal, changed) =>
  addEventListener("storage", ({ key }) => (key ?? SHEET) === SHEET && changed(), { signal });

/** The question, and what it was before its last changes. */
export function keptEntry() {
  const entries = read(ENTRIES, (/** @type {Entry[]} */ all) => all.every(isEntry)) ?? [];
  return new Undoable(entries.pop() ?? BLANK, entries);
}

/** @param {Undoable<Entry>} entry */
export const keepEntry = ({ earlier, now }) =>
  store(ENTRIES, JSON.stringify([...earlier, now].slice(-KEPT_ENTRIES)));
