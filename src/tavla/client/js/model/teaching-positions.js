// The positions of the lessons on the rules, which diagrams show too.

import { START } from "./position.js";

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
