import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "./support/browser.js";
import { SEAT, tableWith } from "./support/tables.js";

const { peopleLoader } = await load("features/table/people.js");
const { viewForYou } = await load("model/perspective.js");

/** Whether a table's people are asked for again after such a change. */
async function asksAgain(change) {
  let asked = 0;
  const people = async () => ({ players: [], asked: ++asked });
  const table = { seat: { people }, state: {}, area: new AbortController() };
  const loadPeople = peopleLoader({ ...table, redraw() {} });
  for (const fields of [{}, change]) await loadPeople(viewForYou(tableWith(fields)));
  return table.state.people.asked === 2;
}

test("people are loaded again when a seat changes or the match ends", async () => {
  const renamed = { seats: [{ name: "Ayşe" }, { name: "Daniël", invite: true }] };
  assert.ok(await asksAgain({ setup: renamed }));
  assert.ok(await asksAgain({ seats: [SEAT, { ...SEAT, deleted: true }] }));
  assert.ok(await asksAgain({ you: [] }));
  assert.ok(await asksAgain({ phase: "over" }));
});

test("a play, a mere revision or a lost connection loads nobody", async () => {
  assert.ok(!(await asksAgain({ revision: 11, sequence: 8, phase: "play" })));
  assert.ok(!(await asksAgain({ revision: 11 })));
  assert.ok(!(await asksAgain({ seats: [SEAT, { ...SEAT, present: false }] })));
});
