import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { load, storage } from "./support/browser.js";

const { claimSound, isPutAway, MEMORY, noteSeen, putAway } = await load(
  "components/page/call-memory.js",
);
const turn = (version) => ({ id: "table", kind: "turn", version });
const MINUTE = 60_000;

beforeEach(() => storage.clear());

test("a call sounds once, and again when it has changed", () => {
  const versions = ["board 1", "board 1", "board 2", "board 2"];
  const sounds = versions.map((version) => claimSound({ id: "p", kind: "pairing", version }, 0));
  assert.deepEqual(sounds, [true, false, true, false]);
});

test("a match that she plays on another device does not sound at each turn", () => {
  const sounds = [0, 1, 2, 6].map((minutes) => claimSound(turn(`${minutes}`), minutes * MINUTE));
  assert.deepEqual(sounds, [true, false, false, true]);
});

test("a turn that a tab has just shown is silent, but the answer to her play is not", () => {
  claimSound(turn("1"), Date.now());
  noteSeen("table");
  assert.equal(claimSound(turn("2"), Date.now()), false);
  assert.equal(claimSound(turn("3"), Date.now() + 10_000), true);
});

test("a call stays away until it changes", () => {
  putAway(turn("1"));
  claimSound(turn("1"), 0);
  assert.deepEqual([turn("1"), turn("2"), { id: "other" }].map(isPutAway), [true, false, false]);
});

test("the oldest calls are forgotten, and a damaged memory is an empty one", () => {
  storage.setItem(MEMORY, "{}");
  for (let id = 0; id <= 200; id++) putAway({ id });
  assert.deepEqual([{ id: 0 }, { id: 1 }, { id: 200 }].map(isPutAway), [false, true, true]);
});
