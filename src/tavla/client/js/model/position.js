// Positions as counts of checkers.

import { BAR, OFF } from "./points.js";
import { range } from "./range.js";

/** Each side's. */
export const CHECKERS = 15;
export const START = { 24: 2, 13: 5, 8: 3, 6: 5 };

/** @param {number[]} counts */
export const totalOf = (counts) => counts.reduce((sum, count) => sum + count);

/** @param {number[]} side its checkers by point */
export const isAllOff = (side) => side[OFF] === CHECKERS;

/** The checkers that are not listed are off. @param {Points[]} sides @returns {Sides} */
export const sidesOf = (...sides) =>
  sides.map((points) => {
    const inPlay = range(1, BAR).map((point) => points[point] ?? 0);
    return [CHECKERS - totalOf(inPlay), ...inPlay];
  });

/** @param {number[]} side its checkers by point */
export const pipsOf = (side) => side.reduce((sum, count, point) => sum + count * point, 0);

/** The XGID by which the server knows a position. @param {Sides} sides */
export function xgidOf([mover, opponent]) {
  const letters = range(OFF, BAR).map((point) => {
    const [own, enemy] = [
      point === OFF ? 0 : mover[point],
      point === BAR ? 0 : opponent[BAR - point],
    ];
    return own || enemy ? String.fromCharCode(own ? 64 + own : 96 + enemy) : "-";
  });
  return `XGID=${letters.join("")}`;
}

/** @param {Sides} sides @param {number} player @param {Step} step @returns {Sides} */
export function afterStep(sides, player, { source, target, hit }) {
  const after = sides.map((counts) => [...counts]);
  after[player][source]--;
  after[player][target]++;
  if (hit) {
    after[1 - player][BAR - target]--;
    after[1 - player][BAR]++;
  }
  return after;
}

/** @param {Sides} sides @param {number} player @param {Step[]} steps */
export const afterSteps = (sides, player, steps) =>
  steps.reduce((before, step) => afterStep(before, player, step), sides);
