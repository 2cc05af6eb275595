import assert from "node:assert/strict";
import { test } from "node:test";
import { load, speak } from "./support/browser.js";

process.env.TZ = "Europe/Amsterdam";
const { queryOf, readSearchLink, searchLink } = await load("model/search-address.js");
const { namedConditions } = await load("model/board-patterns.js");
const { chipsOf, conditionWords } = await load("features/search/words.js");
await speak("en");

const EVERY_FILTER = {
  like: "XGID=-b----E-C---eE---c-e----B-",
  pattern: [
    { side: "own", count: "points", place: [20, 20], least: 1, most: 15 },
    { side: "other", count: "checkers", place: "off", least: 2, most: 4 },
  ],
  phases: ["opening", "race"],
  kinds: ["missed_hit"],
  least_loss: 0.01,
  most_loss: 0.125,
  rolls: [[3, 1]],
  doubles: false,
  own_needs: 1,
  other_needs: 12,
  standing: "ahead",
  opponent: "A/B, %2C &order=date #ç+",
  since: "2025-01-05",
  until: "2025-07-05",
  recent: true,
};

const through = (filters) => {
  const parts = new URL(searchLink(filters), "http://tavla.test").hash.split("/");
  assert.ok(parts.length <= 3);
  return readSearchLink(parts[2] ?? "");
};

test("an address keeps every filter, also a loss of 0 and the opponent without a name", () => {
  for (const filters of [EVERY_FILTER, { most_loss: 0, opponent: "", order: "date" }, {}])
    assert.deepEqual(through(filters), filters);
  assert.equal(searchLink({ phases: [], like: null }), "#/search");
});

test("a damaged address is not taken for a wider search", () => {
  const damaged = `pha phases= rolls=31,7 rolls=31&rolls=42 least_loss=1e9 since=2025-02-30
    since=2025-13-01 like=-b----E pattern=own.points.20-20 constructor=1 own_needs=0 %`;
  for (const address of damaged.split(/\s+/)) assert.equal(readSearchLink(address), null, address);
});

test("each day goes with its own distance from UTC", () => {
  const { since, until } = queryOf(EVERY_FILTER);
  assert.deepEqual([since.utc_offset, until.utc_offset, until.day], [60, 120, "2025-07-05"]);
});

test("a named condition is in her numbering, for either side", () => {
  const placeOf = (words) =>
    ["own", "other"]
      .flatMap(namedConditions)
      .find(({ condition }) => conditionWords(condition) === words).condition.place;
  assert.deepEqual(placeOf("I hold their 5-point"), [20, 20]);
  assert.deepEqual(placeOf("They hold my 5-point"), [5, 5]);
  assert.deepEqual(placeOf("Their board is closed"), [19, 24]);
});

test("any other condition is a sentence", () => {
  const words = (least, most) =>
    conditionWords({ side: "other", count: "blots", place: [7, 12], least, most });
  assert.deepEqual(
    [words(0, 0), words(1, 15), words(0, 2), words(2, 2)],
    ["no blots", "at least 1 blot", "at most 2 blots", "exactly 2 blots"].map(
      (amount) => `They have ${amount} on my points 7 to 12`,
    ),
  );
});

test("every filter has a chip that removes it, in each language", async () => {
  for (const language of ["tr", "nl", "en"]) {
    await speak(language);
    for (const { key, condition } of ["own", "other"].flatMap(namedConditions))
      assert.notEqual(conditionWords(condition), key);
    let filters = EVERY_FILTER;
    for (let left = 15; left > 0; left--) {
      const chips = chipsOf(filters, []);
      assert.equal(chips.length, left);
      filters = { ...filters, ...chips[0].removal };
    }
    assert.equal(searchLink(filters), "#/search");
  }
});
