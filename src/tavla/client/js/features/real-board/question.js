// The question that an entry asks, at the kept score.

import { settings } from "../../ui/settings.js";
import { keptSheet } from "./kept.js";
import { matchOf, nameOn, scoreOf, winnerOf } from "./sheet.js";

/** @import { Entry } from "./entry.js" */

export function unfinishedSheet() {
  const sheet = keptSheet();
  return sheet && winnerOf(matchOf(sheet)) < 0 ? sheet : null;
}

/** The rule of the tournament whose match is being played, if there is one. */
export function tournamentRule() {
  const sheet = unfinishedSheet();
  return sheet && sheet.near !== null ? matchOf(sheet).link?.hitAndRun : undefined;
}

export const allowsHitAndRun = () => tournamentRule() ?? settings.hitAndRun;

/** @template T @param {T[]} pair @param {number} first @returns {Pair<T>} */
export const beginningWith = (pair, first) => [pair[first], pair[1 - first]];

/** The match at whose score questions are asked, with the near player first. */
export function scoredMatch() {
  const sheet = unfinishedSheet();
  if (!sheet || sheet.near === null) return null;
  const match = matchOf(sheet);
  const players = beginningWith([0, 1], sheet.near);
  return {
    length: match.length,
    score: players.map((player) => scoreOf(match)[player]),
    names: players.map((player) => sheet.names[player]),
    labels: players.map((player) => nameOn(sheet, player)),
  };
}

/** @param {Entry} entry @returns {Decision} */
export function decisionOf({ sides, mover, dice }) {
  const match = scoredMatch();
  const away = match?.score.map((points) => match.length - points);
  return {
    sides: beginningWith(sides, mover),
    roll: dice.length === 2 ? [Math.max(...dice), Math.min(...dice)] : null,
    away: away ? beginningWith(away, mover) : null,
    hit_and_run: allowsHitAndRun(),
  };
}
