// Positions for lessons and diagrams, written as {point: checkers} in each side's own numbering.

import { BAR, OFF } from "../board/geometry.js";
import { range } from "../ui/dom.js";

/** @typedef {Record<number, number>} Points */

export const START = { 24: 2, 13: 5, 8: 3, 6: 5 };

/** @type {Record<string, [Points, Points]>} */
export const POSITIONS = {
  start: [START, START],
  blot: [START, { 24: 1, 16: 1, 13: 5, 8: 3, 6: 5 }],
  onBar: [
    { 25: 1, 24: 1, 13: 5, 8: 3, 6: 5 },
    { 24: 2, 13: 4, 8: 2, 6: 5, 5: 2 },
  ],
  blotAtHome: [START, { 24: 1, 20: 1, 13: 5, 8: 3, 6: 5 }],
  allHome: [
    { 5: 3, 4: 4, 3: 3, 2: 3, 1: 2 },
    { 8: 1, 6: 5, 5: 4, 4: 3, 3: 2 },
  ],
  lastTwo: [
    { 3: 1, 2: 1 },
    { 14: 1, 9: 2, 6: 5, 5: 4, 4: 3 },
  ],
};

/** The checkers that are not listed are off. @param {Points[]} sides @returns {Sides} */
export const sidesOf = (...sides) =>
  sides.map((points) => {
    const inPlay = range(1, BAR).map((point) => points[point] ?? 0);
    return [15 - inPlay.reduce((sum, count) => sum + count), ...inPlay];
  });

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
