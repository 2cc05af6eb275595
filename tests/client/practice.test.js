import assert from "node:assert/strict";
import { test } from "node:test";
import { load, speak } from "./support/browser.js";

const { verdictWords } = await load("features/practice/words.js");
await speak("en");

function saidOfWrongPlay(comment) {
  const plays = [{ play: "8/5 6/5" }, { play: "6/2" }];
  const reasons = [{ code: "makes", details: { point: 5 } }];
  const { detail } = verdictWords({}, { plays, played: 1, is_right: false, reasons, comment });
  return detail.map((part) => part?.textContent ?? part ?? "").join("");
}

test("a wrong play gets its note alone, or without one the reasons", () => {
  const noted = saidOfWrongPlay({ key: "reading.wrong", details: { play: "6/2" } });
  assert.match(noted, /written 6\/2/);
  assert.doesNotMatch(noted, /5-point/);
  assert.match(saidOfWrongPlay(null), /makes your 5-point/);
});
