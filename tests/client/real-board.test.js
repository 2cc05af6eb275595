import assert from "node:assert/strict";
import { test } from "node:test";
import { load, storage } from "./support/browser.js";

const [clocks, sheets, entries, kept] = await Promise.all(
  ["clock", "sheet", "entry", "kept"].map((name) => load(`features/real-board/${name}.js`)),
);
const { fullClock, stopped, tapped, timedOut, toggled } = clocks;
const { BLANK, askedSpot, readingOrder, stageOf, withChosen, withCount, withRest } = entries;
const TIMING = { delay: 10, reserve: 60 };
const TERMS = { names: ["Ayşe", "Daan"], length: 3, timing: TIMING };
const ORDER = readingOrder(false);

const left = (clock, now) => [stopped(clock, now).delay, ...stopped(clock, now).reserves];
const put = (entry, spot, player, count) =>
  withCount(withChosen(entry, spot, ORDER), player, count, ORDER);

test("a turn uses its delay before the reserve, and saves none of it", () => {
  const first = tapped(fullClock(TIMING), 1, 0);
  assert.deepEqual(left(first, 4000), [6000, 60_000, 60_000]);
  assert.deepEqual(left(tapped(first, 0, 13_000), 13_000), [10_000, 57_000, 60_000]);
});

test("neither a pause nor a tap by the one who waits gives a new delay", () => {
  const running = tapped(fullClock(TIMING), 1, 0);
  const resumed = toggled(toggled(running, 4000), 500_000);
  assert.deepEqual(left(resumed, 507_000), [0, 59_000, 60_000]);
  assert.deepEqual(left(tapped(running, 1, 9000), 11_000), [0, 59_000, 60_000]);
});

test("time that has run out stays out, and a phone that is set back gives none", () => {
  const running = tapped(fullClock(TIMING), 1, 1000);
  assert.deepEqual([timedOut(running, 70_999), timedOut(running, 71_000)], [-1, 0]);
  assert.equal(timedOut(tapped(running, 0, 80_000), 900_000), 0);
  assert.deepEqual(left(running, -3_600_000), [10_000, 60_000, 60_000]);
});

test("undoing a game brings its clock back, paused, and keeps a new name", () => {
  const sheet = sheets.withTerms(null, TERMS);
  const counted = sheets.withGame({ ...sheet, clock: tapped(sheet.clock, 1, 0) }, 1, 2, 30_000);
  assert.deepEqual(counted.clock, fullClock(TIMING));
  const back = sheets.undone(sheets.withTerms(counted, { ...TERMS, names: ["Işıl", "Daan"] }));
  assert.deepEqual(left(back.clock, 900_000), [0, 40_000, 60_000]);
  assert.deepEqual([back.names[0], back.matches], ["Işıl", sheet.matches]);
});

test("a match that is over counts no more games, and one that is not has no next", () => {
  const won = (sheet) => sheets.withGame(sheet, 0, 2, 0);
  const leading = won(sheets.withTerms(null, TERMS));
  assert.equal(sheets.withNextMatch(leading), leading);
  assert.deepEqual(sheets.scoreOf(sheets.matchOf(won(won(leading)))), [4, 0]);
});

test("the walk waits for a correction and for the bar, and ends with the thirtieth checker", () => {
  let entry = put(withCount(BLANK, 0, 5, ORDER), 20, 1, 13);
  assert.equal(askedSpot(entry, ORDER), 21);
  entry = put(put(put(entry, 13, 0, 4), 25, 0, 1), 25, 1, 2);
  assert.equal(askedSpot(entry, ORDER), 21);
  entry = withCount(entry, 0, 10, ORDER);
  assert.equal(stageOf(entry), "roll");
  assert.deepEqual([entry.sides[0][13], entry.sides[0][25], entry.sides[1][25]], [4, 1, 2]);
});

test("no checker is taken as borne off unasked, and one that turns up comes from the tray", () => {
  const short = { ...put(put(BLANK, 19, 1, 15), 6, 0, 3), walked: null };
  assert.equal(stageOf(short), "total");
  const whole = put(withRest(short, 0, 0), 2, 0, 2);
  assert.deepEqual([stageOf(whole), whole.sides[0][0]], ["roll", 10]);
  assert.equal(stageOf(put(whole, 2, 0, 1)), "total");
});

test("a damaged store is an empty one", () => {
  const sheet = JSON.stringify(sheets.withGame(sheets.withTerms(null, TERMS), 0, 2, 0));
  const entry = JSON.stringify([{ ...BLANK, dice: [3] }]);
  for (const [damage, isSound] of [
    [(text) => text, true],
    [(text) => text.slice(0, -9), false],
    [(text) => text.replace(/"points":2|\[3\]/, (found) => found.replace(/\d/, "7")), false],
    [() => "{}", false],
  ]) {
    Object.assign(storage, { "tavla.score.1": damage(sheet), "tavla.question.1": damage(entry) });
    assert.deepEqual([!!kept.keptSheet(), kept.keptEntry().now !== BLANK], [isSound, isSound]);
  }
});
