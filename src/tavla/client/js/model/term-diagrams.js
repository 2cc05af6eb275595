// What the glossary shows on a board. A diagram's caption is the text term.ID.diagram.

import { START } from "./position.js";
import { range } from "./range.js";
import { POSITIONS } from "./teaching-positions.js";

const { start, blot, onBar, blotAtHome, allHome, lastTwo } = POSITIONS;

/** @param {Points} own @returns {Pair<Points>} */
const againstStart = (own) => [own, START];

const blotOnNine = againstStart({ 24: 2, 13: 4, 9: 1, 8: 3, 6: 5 });
const blotOnFive = againstStart({ 24: 2, 13: 4, 11: 1, 8: 3, 6: 4, 5: 1 });

/** @type {Pair<Points>} */
const race = [
  { 11: 2, 8: 4, 6: 5, 5: 2, 4: 2 },
  { 13: 3, 8: 3, 6: 5, 5: 2, 4: 2 },
];

/** @type {Record<string, Diagram>} */
export const DIAGRAMS = {
  point: { sides: start, marked: [1, 24] },
  home_board: { sides: start, marked: range(1, 6) },
  outfield: { sides: start, marked: range(7, 12) },
  bar: { sides: onBar, marked: [25] },
  bar_point: { sides: againstStart({ 24: 2, 13: 4, 8: 2, 7: 2, 6: 5 }), marked: [7] },
  midpoint: { sides: start, marked: [13] },
  back_checkers: { sides: start, marked: [24] },
  blot: { sides: blotOnNine, marked: [9] },
  made_point: { sides: start, roll: [3, 1], play: "8/5 6/5" },
  hit: { sides: blot, play: "13/9" },
  cover: { sides: blotOnFive, play: "11/5" },
  enter: { sides: onBar, roll: [6, 3], play: "25/22" },
  gele: { sides: onBar, roll: [6, 5], marked: [19, 20] },
  hit_and_run: { sides: blotAtHome, roll: [3, 1], play: "8/5 6/5" },
  bearing_in: { sides: race, roll: [5, 2], play: "11/6 8/6" },
  bearing_off: { sides: allHome, roll: [6, 3], play: "5/0 3/0" },
  clear: {
    sides: [
      { 6: 2, 5: 4, 4: 4, 3: 3, 2: 2 },
      { 24: 2, 8: 2, 6: 4, 5: 3, 4: 2, 3: 2 },
    ],
    roll: [2, 1],
    play: "6/4 6/5",
  },
  mars: { sides: lastTwo, roll: [3, 2], play: "3/0 2/0" },
  race: { sides: race },
  run: { sides: start, roll: [6, 5], play: "24/18 18/13" },
  shot: { sides: blotOnNine, player: 1, roll: [6, 2], play: "24/18 18/16" },
  direct_shot: { sides: blotOnFive, player: 1, play: "24/20" },
  builder: { sides: againstStart({ 24: 2, 13: 3, 11: 1, 9: 1, 8: 3, 6: 5 }), marked: [9, 11] },
  slot: { sides: start, roll: [2, 1], play: "13/11 6/5" },
  split: { sides: start, roll: [4, 3], play: "24/21 13/9" },
  anchor: { sides: againstStart({ 20: 2, 13: 5, 8: 3, 6: 5 }), marked: [20] },
  prime: {
    sides: [
      { 24: 1, 9: 2, 8: 2, 7: 2, 6: 3, 5: 3, 4: 2 },
      { 24: 1, 22: 1, 13: 5, 8: 3, 6: 5 },
    ],
    marked: range(4, 9),
  },
  attack: {
    sides: [
      { 24: 2, 13: 2, 8: 3, 6: 4, 5: 2, 4: 2 },
      { 25: 1, 22: 1, 13: 5, 8: 3, 6: 5 },
    ],
    roll: [5, 3],
    play: "8/3 6/3",
  },
  closed_board: {
    sides: [
      { 6: 3, 5: 3, 4: 3, 3: 2, 2: 2, 1: 2 },
      { 25: 1, 13: 2, 8: 3, 6: 5, 5: 2, 4: 2 },
    ],
    marked: range(1, 6),
  },
  holding_game: {
    sides: [
      { 20: 2, 13: 2, 8: 3, 6: 4, 5: 2, 4: 2 },
      { 13: 2, 8: 4, 6: 5, 4: 2, 3: 2 },
    ],
    marked: [20],
  },
  back_game: {
    sides: [
      { 24: 2, 22: 2, 13: 2, 8: 3, 6: 4, 5: 2 },
      { 13: 2, 8: 3, 7: 2, 6: 4, 5: 2, 4: 2 },
    ],
    marked: [22, 24],
  },
  notation: { sides: start, roll: [6, 2], play: "24/18 13/11" },
};
