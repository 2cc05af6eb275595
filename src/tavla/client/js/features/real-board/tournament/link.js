// How a match that is kept at a board stands to its pairing in a tournament.

import { canUndo, matchOf, scoreOf, winnerOf, withMatch, withTerms } from "../sheet.js";

/** @import { Link, Match, Sheet } from "../sheet.js" */

/**
 * Make a sheet's match the one of a pairing.
 * @param {Sheet} sheet @param {Tournament} view @param {Pairing} pairing
 * @param {number} first the pairing's side that is the sheet's first player @returns {Sheet}
 */
export function linked(sheet, view, pairing, first) {
  const sides = [first, 1 - first];
  const link = {
    tournament: view.id,
    title: view.name,
    pairing: pairing.id,
    version: pairing.version,
    entrants: sides.map((side) => pairing.entrants[side] ?? 0),
    isTurned: first === 1,
    hitAndRun: !!view.terms.hit_and_run,
  };
  return withMatch({ ...sheet, names: sides.map((side) => pairing.names[side] ?? "") }, { link });
}

/** @param {Tournament} view @param {Pairing} pairing */
export function sheetFor(view, pairing) {
  const terms = { names: [], length: pairing.length, timing: view.terms.clock ?? null };
  return linked(withTerms(null, terms), view, pairing, 0);
}

/** Whether it has the same two players still. @param {Link} link @param {Pairing} pairing */
export const isSameMatch = (link, pairing) =>
  link.pairing === pairing.id && link.entrants.every((id) => pairing.entrants.includes(id));

/** Whether a match with this score can be one to that length. @param {Match} match @param {number} length */
export function fitsLength(match, length) {
  const before = scoreOf({ ...match, games: match.games.slice(0, -1) });
  return Math.max(...before) < length;
}

/** Whether nothing is lost if another takes its place. @param {Sheet} sheet */
export function isSpent(sheet) {
  const match = matchOf(sheet);
  if (!canUndo(sheet)) return (sheet.clock?.turn ?? null) === null;
  return match.link?.delivered === `${scoreOf(match)}`;
}

/**
 * A score in the pairing's order as it is in the sheet's, and the reverse. Without the pairing as it
 * is now, the link's own version vouches for the order.
 * @param {number[]} score @param {Link} link @param {Pairing} [pairing] @returns {Pair}
 */
export function turned([first, second], link, pairing) {
  const isTurned = pairing ? pairing.entrants[0] !== link.entrants[0] : link.isTurned;
  return isTurned ? [second, first] : [first, second];
}

/**
 * @param {Match} match @param {Link} link
 * @param {Pairing | null | undefined} pairing null if it is gone, undefined while that is not known
 * @param {number} [own] the visitor's entrant
 */
export function stateOf(match, link, pairing, own) {
  const isOver = winnerOf(match) >= 0;
  if (pairing === undefined) return isOver ? "ready" : "playing";
  if (!pairing || !isSameMatch(link, pairing)) return "gone";
  const score = `${turned(scoreOf(match), link, pairing)}`;
  const { outcome, report } = pairing;
  if (pairing.score) return `${pairing.score}` === score ? "counted" : "other_result";
  if (outcome) return "not_played";
  if (pairing.table) return "online";
  if (pairing.length !== match.length) return "length";
  if (!isOver) return "playing";
  if (!report) return "ready";
  const isHers = pairing.entrants[report.side] === own;
  if (`${report.score}` === score) return isHers ? "sent" : "ready";
  return isHers ? "ready" : "other_report";
}
