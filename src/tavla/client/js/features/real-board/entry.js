// An entry is a real board as far as it has been copied. The walk asks for the count of each point
// in turn, in reading order.

import { BAR, OFF, seenBy } from "../../model/points.js";
import { CHECKERS, isAllOff, totalOf } from "../../model/position.js";
import { range } from "../../model/range.js";

/**
 * Player 0 sits on the near side. Until all is entered, a side may have any number of checkers.
 * @typedef {object} Entry
 * @property {Sides} sides
 * @property {number | null} walked the number of points that the walk has passed, until it ends
 * @property {number | null} chosen a spot that is being corrected, while the walk waits
 * @property {number} mover
 * @property {number[]} dice those that have been entered
 */

const PLAYERS = [0, 1];

/** @type {Entry} */
export const BLANK = {
  sides: PLAYERS.map(() => range(OFF, BAR).map(() => 0)),
  walked: 0,
  chosen: null,
  mover: 0,
  dice: [],
};

/** The points as one reads them: the far row from the left, then the near one. @param {boolean} mirrored */
export const readingOrder = (mirrored) =>
  [range(13, 24), range(1, 12).reverse()].flatMap((row) => (mirrored ? row.reverse() : row));

/** @param {Sides} sides @param {number} spot */
const isEmpty = (sides, spot) => PLAYERS.every((player) => !sides[player][seenBy(player, spot)]);

/** The spot whose count is asked for. @param {Entry} entry @param {number[]} order */
export const askedSpot = ({ chosen, walked }, order) =>
  chosen ?? (walked === null ? null : order[walked]);

/** The first player who has not 15 checkers. @param {Entry} entry */
export const miscounted = ({ sides }) =>
  PLAYERS.find((player) => totalOf(sides[player]) !== CHECKERS);

/** @param {Entry} entry */
export function stageOf(entry) {
  if (entry.chosen !== null || entry.walked !== null) return "count";
  if (miscounted(entry) !== undefined) return "total";
  if (entry.sides.some(isAllOff)) return "over";
  return entry.dice.length < 2 ? "roll" : "answer";
}

/**
 * The walk goes on from an empty point that is tapped. For any other spot it waits.
 * @param {Entry} entry @param {number} spot @param {number[]} order @returns {Entry}
 */
export function withChosen(entry, spot, order) {
  if (entry.walked !== null && order.includes(spot) && isEmpty(entry.sides, spot))
    return { ...entry, walked: order.indexOf(spot), chosen: null };
  return { ...entry, chosen: spot };
}

/**
 * Give the spot that is asked for its count; 0 empties it. The walk goes to the next empty point,
 * and ends at the last one, or once both sides have 15.
 * @param {Entry} entry @param {number} player @param {number} count @param {number[]} order
 * @returns {Entry}
 */
export function withCount(entry, player, count, order) {
  const spot = askedSpot(entry, order);
  if (spot === null) return entry;
  const sides = entry.sides.map((counts) => [...counts]);
  sides[player][seenBy(player, spot)] = count;
  if (order.includes(spot) || !count) sides[1 - player][seenBy(1 - player, spot)] = 0;
  // A checker that turns up on the board was not borne off after all.
  const own = sides[player];
  if (spot !== OFF) own[OFF] -= Math.min(own[OFF], Math.max(totalOf(own) - CHECKERS, 0));
  const next = { ...entry, sides, chosen: null };
  if (entry.walked === null || miscounted(next) === undefined) return { ...next, walked: null };
  const from = entry.chosen === null ? entry.walked + 1 : entry.walked;
  const walked = order.findIndex((point, index) => index >= from && isEmpty(sides, point));
  return { ...next, walked: walked < 0 ? null : walked };
}

/**
 * Put the checkers that a player lacks on the bar, or in her tray.
 * @param {Entry} entry @param {number} player @param {number} point @returns {Entry}
 */
export function withRest(entry, player, point) {
  const own = entry.sides[player];
  const sides = entry.sides.with(player, own.with(point, own[point] + CHECKERS - totalOf(own)));
  return { ...entry, sides };
}
