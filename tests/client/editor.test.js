import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "./support/browser.js";

const { Line } = await load("features/editor/line.js");
const { FIRST, linkedDecision } = await load("features/editor/opening.js");
const found = await load("model/findings.js");
const { lossOf } = await load("components/analysis/ranked-label.js");
const { editorLink, readEditorLink } = await load("model/links.js");

function entry(play, equity = 0, plies = 2) {
  const steps = play.split(" ").map((step) => step.split("/").map(Number));
  const reasons = [{ code: "makes" }];
  return {
    play,
    equity,
    plies,
    reasons,
    steps: steps.map(([source, target]) => ({ source, target })),
  };
}

const names = (plays) => plays.map(({ play }) => play);

function twoStops() {
  const line = Line.from({ ...FIRST, roll: [3, 1], away: [2, 5] });
  line.stepOn(entry("8/5 6/5"));
  line.setRoll([6, 4]);
  return line;
}

test("a step on hands the roll over, and the same play finds the line again", () => {
  const line = twoStops();
  const { sides, away, mover } = line.decision;
  assert.deepEqual([sides[0], sides[1][5], away, mover], [FIRST.sides[1], 2, [5, 2], 1]);
  line.goTo(0);
  line.stepOn(entry("6/5 8/5"));
  assert.deepEqual(line.decision.roll, [6, 4]);
  line.goTo(0);
  line.stepOn(entry("24/20"));
  assert.deepEqual([line.decision.roll, line.place.stops.length], [null, 2]);
  line.undo();
  assert.deepEqual([line.place.at, line.next.after.play], [0, "8/5 6/5"]);
});

test("a score changes the whole line, a roll cuts it, and setting up begins another", () => {
  const line = twoStops();
  line.setScore([1, 3]);
  line.goTo(0);
  assert.deepEqual([line.decision.away, line.next.decision.away].flat(), [3, 1, 1, 3]);
  line.setRoll([3, 1]);
  assert.ok(line.next);
  line.setRoll([2, 1]);
  assert.equal(line.next, undefined);
  line.undo();
  line.goTo(1);
  line.setUp({ hit_and_run: true });
  assert.deepEqual(
    [line.place.stops.length, line.stop.after, line.decision.mover],
    [1, undefined, 1],
  );
});

test("a link's impossible score or roll is named, and that of its ID does not stand in", () => {
  const id = { sides: FIRST.sides, roll: [6, 5], away: [4, 4], is_cube_live: true };
  for (const away of ["0-3", "3-99", "26-1", "-1-3", "a-b", "3", "2.5-3"]) {
    assert.deepEqual(readEditorLink(`x?away=${away}&roll=13`).impossible, ["away"], away);
    const read = linkedDecision(`x?away=${away}&roll=13`, id);
    assert.deepEqual([read.away, read.roll], [null, [3, 1]]);
  }
  for (const roll of ["71", "00", "3", "311", "x"]) {
    assert.deepEqual(readEditorLink(`x?roll=${roll}`).impossible, ["roll"], roll);
    assert.equal(linkedDecision(`x?roll=${roll}`, id).roll, null);
  }
  const decision = { ...FIRST, roll: [6, 1], away: [25, 1], mover: 1 };
  assert.deepEqual(linkedDecision(editorLink(decision).split("/")[2], id), decision);
});

test("more plays join the list, and a further search keeps two depths apart", () => {
  const findings = { decision: FIRST, plays: [] };
  const first = ["8/5 6/5", "24/20", "13/9", "8/4", "24/21 24/23"];
  const plays = first.map((play, n) => entry(play, -n / 8));
  found.addBasic(findings, { plays, choices: 90 });
  found.addBasic(findings, { plays: [plays[0], entry("6/3 3/2", -2)], choices: 90 });
  findings.played = "6/3 3/2";
  assert.equal(found.moreCount(findings), 20);
  found.addBasic(findings, {
    plays: [...plays, entry("8/7 6/3", -1), entry("6/2", -2)],
    choices: 7,
  });
  assert.deepEqual(names(findings.plays), [...first, "8/7 6/3", "6/3 3/2"]);
  assert.equal(found.moreCount(findings), 0);
  assert.deepEqual(found.toRollOut(findings, "8/7 6/3"), [
    ...first.slice(0, 3),
    "8/7 6/3",
    "6/3 3/2",
  ]);
  assert.equal(found.alsoDeep(findings, "24/20"), "6/3 3/2");

  found.addFurther(findings, { plays: [entry("24/20", 3, 7), entry("8/5 6/5", 2.5, 7)] });
  const [best, second, third] = findings.plays;
  assert.deepEqual(names([best, second, third]), ["24/20", "8/5 6/5", "13/9"]);
  assert.deepEqual([lossOf(second, best), lossOf(third, best)], [0.5, 0.125]);
  assert.deepEqual(third.reasons, []); // they were about another best play
});
