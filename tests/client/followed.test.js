import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { load } from "./support/browser.js";
import { SEAT, tableWith } from "./support/tables.js";

const { atStake, inSight, noteRunning } = await load("components/matches/running-clocks.js");
const { forget, leaveFor, noteView, stays } = await load("features/table/followed.js");
const { isHerTurn, stakeOf } = await load("features/table/display/stakes.js");
const { viewForYou } = await load("model/perspective.js");

const clock = (running) => ({ started: true, running, delays: [9, 9], reserves: [60, 60] });
const BETWEEN = { phase: "next_game", awaited: null, results: [{ winner: 1, points: 1 }] };
const RATED = { can_be_lost_whole: true };
const AWAY = { seats: [SEAT, { ...SEAT, present: false }] };
const GONE = { seats: [SEAT, { ...SEAT, gone: true }] };
const BY_LINK = { seats: [{ invite: false }, { invite: true }] };

const viewWith = (fields) => viewForYou(tableWith({ setup: BY_LINK, begun: true, ...fields }));

beforeEach(() => {
  for (const id of inSight.keys()) forget(id);
  noteRunning([]);
});

test("she is asked only about a match in which something is at stake", () => {
  const cases = [
    [{ clock: clock(0) }, "clock"],
    [{ clock: clock(1), ...AWAY }, "clock"],
    [{ clock: clock(0), ...GONE }, "clock"],
    [{ clock: clock(null), begun: false }, undefined],
    [{ clock: clock(null), ...BETWEEN }, undefined],
    [{ clock: clock(0), you: [] }, undefined],
    [{}, "game"],
    [AWAY, undefined],
    [{ ...RATED, ...AWAY }, "game"],
    [{ ...RATED, ...BETWEEN }, "match"],
    [{ ...RATED, ...BETWEEN, ...GONE }, undefined],
    [{ ...RATED, phase: "waiting", begun: false }, undefined],
    [{ ...RATED, ...BETWEEN, phase: "over" }, undefined],
    [{ setup: { ...BY_LINK, slow: true } }, undefined],
    [{ setup: { seats: [{}, { level: 2 }] } }, undefined],
  ];
  for (const [fields, stake] of cases)
    assert.equal(stakeOf(viewWith(fields)), stake, JSON.stringify(fields));
});

test("a link that her browser gives by itself is not her turn", () => {
  assert.ok(isHerTurn(viewWith({ player: 0, awaited: 0 })));
  assert.ok(isHerTurn(viewWith({ player: 1, awaited: 0, phase: "answer" })));
  assert.ok(!isHerTurn(viewWith({ player: 1, awaited: 0 })));
});

test("another table leaves the idle matches, and the first screen all without a running clock", () => {
  const tables = {
    timed: { clock: clock(1) },
    untimed: AWAY,
    between: BETWEEN,
    abandoned: { ...BETWEEN, ...AWAY },
    invitation: { phase: "waiting", begun: false, results: [] },
  };
  for (const [id, fields] of Object.entries(tables)) noteView(viewWith({ id, ...fields }), true);
  leaveFor("rules");
  assert.deepEqual(stays(), Object.keys(tables));
  leaveFor("table", "new");
  assert.deepEqual([...inSight.keys()], ["timed", "untimed", "between"]);
  leaveFor(undefined);
  assert.deepEqual([stays(), [...inSight.keys()], [...atStake]], [[], ["timed"], ["timed"]]);
});

test("a match that ends, or a seat that moves away, is followed no further", () => {
  for (const end of [{ ...BETWEEN, phase: "over", clock: clock(null) }, { you: [] }]) {
    noteView(viewWith({ clock: clock(0) }), true);
    noteView(viewWith(end));
    leaveFor("rules");
    assert.deepEqual([stays(), inSight.size, atStake.size], [[], 0, 0]);
  }
});
