// A sheet is the score of the matches between two players at a real board.

import { dotted, t } from "../../ui/text.js";
import { printable } from "../../ui/user-text.js";
import { fullClock, stopped } from "./clock.js";

/** @import { Clock } from "./clock.js" */
/**
 * @typedef {object} Link the pairing in a tournament that a match is played for
 * @property {string} tournament
 * @property {string} title the tournament's name
 * @property {string} pairing
 * @property {number} version
 * @property {number[]} entrants in the order of the sheet
 * @property {boolean} isTurned that version of the pairing has them the other way round
 * @property {boolean} hitAndRun
 * @property {string} [delivered] the score, once the tournament has it
 */
/** @typedef {{length: number, games: {winner: number, points: number}[], link?: Link}} Match */
/**
 * @typedef {object} Sheet
 * @property {string[]} names either may be empty
 * @property {Match[]} matches the last is being played
 * @property {number | null} near the player on the near side in a question; null leaves the score out
 * @property {Clock | null} clock
 * @property {Clock | null} lastClock as it stood when the last game was counted, for Undo
 */
/** @typedef {{names: string[], length: number, timing: Schemas["ClockSetup"] | null}} Terms */

/** @param {Sheet} sheet @param {number} player */
export const nameOn = ({ names }, player) =>
  printable(names[player]) || t("player.numbered", { number: player + 1 });

/** The match that is being played. @param {Sheet} sheet */
export const matchOf = ({ matches }) => matches[matches.length - 1];

/** @param {Match} match */
export const scoreOf = ({ games }) =>
  [0, 1].map((player) =>
    games.reduce((sum, { winner, points }) => sum + (winner === player ? points : 0), 0),
  );

/** The player who has won the match, or -1. @param {Match} match */
export const winnerOf = (match) => scoreOf(match).findIndex((points) => points >= match.length);

/** The matches that each player has won. @param {Sheet} sheet */
export const tallyOf = ({ matches }) =>
  [0, 1].map((player) => matches.filter((match) => winnerOf(match) === player).length);

/** @param {Sheet} sheet @param {Partial<Match>} changes */
const matchesWith = (sheet, changes) => sheet.matches.with(-1, { ...matchOf(sheet), ...changes });

/** @param {Sheet} sheet @param {Partial<Match>} changes @returns {Sheet} */
export const withMatch = (sheet, changes) => ({ ...sheet, matches: matchesWith(sheet, changes) });

/** The names, the score and the length. @param {Sheet} sheet */
export const standingText = (sheet) =>
  dotted([
    `${nameOn(sheet, 0)} ${scoreOf(matchOf(sheet)).join("–")} ${nameOn(sheet, 1)}`,
    t("match.length", { count: matchOf(sheet).length }),
  ]);

/** @param {Sheet} sheet */
const clockForNextGame = ({ clock }) => clock && fullClock(clock.setup);

/** A new sheet, or one with other terms. @param {Sheet | null} sheet @param {Terms} terms @returns {Sheet} */
export function withTerms(sheet, { names, length, timing }) {
  const clocks = { clock: timing && fullClock(timing), lastClock: null };
  if (!sheet) return { names, matches: [{ length, games: [] }], near: 0, ...clocks };
  const isRetimed = JSON.stringify(timing) !== JSON.stringify(sheet.clock?.setup ?? null);
  return { ...sheet, names, matches: matchesWith(sheet, { length }), ...(isRetimed && clocks) };
}

/** @param {Sheet} sheet @param {number} winner @param {number} points @param {number} now @returns {Sheet} */
export function withGame(sheet, winner, points, now) {
  const match = matchOf(sheet);
  if (winnerOf(match) >= 0) return sheet;
  return {
    ...sheet,
    matches: matchesWith(sheet, { games: [...match.games, { winner, points }] }),
    clock: clockForNextGame(sheet),
    lastClock: sheet.clock && stopped(sheet.clock, now),
  };
}

/** @param {Sheet} sheet @returns {Sheet} */
export function withNextMatch(sheet) {
  const match = matchOf(sheet);
  if (winnerOf(match) < 0) return sheet;
  return { ...sheet, matches: [...sheet.matches, { length: match.length, games: [] }] };
}

/** @param {Sheet} sheet */
export const canUndo = ({ matches }) => matches.length > 1 || matches[0].games.length > 0;

/** Without its last game, or without a next match that has none yet. @param {Sheet} sheet @returns {Sheet} */
export function undone(sheet) {
  const { games } = matchOf(sheet);
  if (!canUndo(sheet)) return sheet;
  if (!games.length)
    return { ...sheet, matches: sheet.matches.slice(0, -1), clock: clockForNextGame(sheet) };
  return {
    ...sheet,
    matches: matchesWith(sheet, { games: games.slice(0, -1) }),
    clock: sheet.lastClock ?? clockForNextGame(sheet),
    lastClock: null,
  };
}
