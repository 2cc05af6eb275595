import assert from "node:assert/strict";
import { test } from "node:test";
import {
  rivalOf,
  rollIndex,
  sheetsOf,
} from "../../src/tavla/client/js/components/analysis/roll-map-figures.js";

const PLAYS = ["best", "second", "third"];
const mapOf = (mean, ...equities) => ({ mean, rolls: equities.map((equity) => ({ equity })) });

test("both orders of a throw have the engine's place for its roll", () => {
  const places = [rollIndex(1, 1), rollIndex(1, 2), rollIndex(2, 1), rollIndex(3, 1)];
  assert.deepEqual([...places, rollIndex(5, 6), rollIndex(6, 6)], [0, 1, 1, 3, 19, 20]);
});

test("the best play is compared with the chosen one, or else with the one that was made", () => {
  assert.equal(rivalOf(PLAYS, "third", "second"), "best");
  assert.equal(rivalOf(PLAYS, "best", "third"), "third");
  assert.equal(rivalOf(PLAYS, "best", "best"), undefined);
  assert.equal(rivalOf(PLAYS, "best"), undefined);
});

test("her own choice goes first, and a wish to compare outlasts its play", () => {
  assert.equal(rivalOf(PLAYS, "third", "best", "second"), "second");
  assert.equal(rivalOf(PLAYS, "third", "second", null), undefined);
  assert.equal(rivalOf(PLAYS, "best", "best", "of another turn"), "second");
  assert.equal(rivalOf([""], "", "", "second"), undefined);
});

test("two maps and their difference have one scale", () => {
  const { sheets, spread } = sheetsOf([mapOf(0.5, 1, 0), mapOf(0.25, 0, 0.5)]);
  assert.deepEqual(sheets[2], { values: [1, -0.5], mean: 0.25, centre: 0 });
  assert.deepEqual([sheets[0].centre, sheets[1].centre, spread], [0.375, 0.375, 1]);
});

test("rolls that are all alike get no colour", () => {
  const { sheets, spread } = sheetsOf([mapOf(-1, -1, -1)]);
  assert.deepEqual([sheets.length, sheets[0].centre, spread > 0], [1, -1, true]);
});
