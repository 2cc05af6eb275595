import assert from "node:assert/strict";
import { test } from "node:test";
import { load, settled } from "./support/browser.js";

const { OFFLINE, RefusalError } = await load("model/refusal.js");
const { retry } = await load("model/retry.js");

/** Work that meets these refusals first. `reports` has their codes, and undefined for "all well". */
function started(refusals, signal = new AbortController().signal) {
  const [left, reports] = [[...refusals], []];
  const work = async () => (left.length ? Promise.reject(new RefusalError(left.shift())) : "done");
  return { reports, result: retry(work, signal, (refusal) => reports.push(refusal?.code)) };
}

test("a failure that passes is tried again, ever later, and its report taken back", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const { reports, result } = started(Array(5).fill(OFFLINE));
  for (const [index, pause] of [500, 1000, 2000, 4000, 4000].entries()) {
    await settled();
    t.mock.timers.tick(pause - 1);
    await settled();
    assert.equal(reports.length, index + 1);
    t.mock.timers.tick(1);
  }
  assert.equal(await result, "done");
  assert.deepEqual(reports, [...Array(5).fill("offline"), undefined]);
});

test("a refusal for good is reported once", async () => {
  const { reports, result } = started([{ code: "unknown_table" }]);
  assert.deepEqual([await result, reports], [undefined, ["unknown_table"]]);
});

test("a screen that was left gets no result and no report", async () => {
  for (const refusals of [[], [OFFLINE]]) {
    const screen = new AbortController();
    const { reports, result } = started(refusals, screen.signal);
    screen.abort();
    assert.deepEqual([await result, reports], [undefined, []]);
  }
});
