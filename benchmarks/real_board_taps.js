// Enters each position of real_board_taps.py as a player would, and counts her taps.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import * as entries from "../src/tavla/client/js/features/real-board/entry.js";
import { BAR, OFF, seenBy } from "../src/tavla/client/js/model/points.js";

const ORDER = entries.readingOrder(false);
/** At my board, What should I play?, and two dice. */
const AROUND = 4;
/** A larger count is in a dialog. */
const ON_THE_PAD = 6;

function tapsFor(sides, skipsGaps) {
  const countOn = (spot, player) => sides[player][seenBy(player, spot)];
  let [entry, taps] = [entries.BLANK, AROUND];
  for (; entries.stageOf(entry) === "count"; taps++) {
    const spot = entries.askedSpot(entry, ORDER);
    const player = countOn(spot, 1) ? 1 : 0;
    const count = countOn(spot, player);
    const next = ORDER.slice(entry.walked).find((one) => countOn(one, 0) || countOn(one, 1));
    if (count > ON_THE_PAD) taps++;
    if (count || !skipsGaps) entry = entries.withCount(entry, player, count, ORDER);
    else entry = next ? entries.withChosen(entry, next, ORDER) : { ...entry, walked: null };
  }
  for (; entries.stageOf(entry) === "total"; taps++) {
    const player = entries.miscounted(entry);
    entry = entries.withRest(entry, player, sides[player][BAR] ? BAR : OFF);
  }
  assert.deepEqual(entry.sides, sides);
  return taps;
}

const positions = JSON.parse(readFileSync(0, "utf8"));
console.log(
  JSON.stringify({
    "Empty for each empty point": positions.map((sides) => tapsFor(sides, false)),
    "a tap on the next stack to skip a gap": positions.map((sides) => tapsFor(sides, true)),
  }),
);
