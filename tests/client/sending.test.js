import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "./support/browser.js";

const [sheets, kept, links, question] = await Promise.all(
  ["sheet", "kept", "tournament/link", "question"].map((name) =>
    load(`features/real-board/${name}.js`),
  ),
);
const VIEW = { id: "ab", name: "Night", terms: { hit_and_run: true, clock: null } };
const PAIRING = { id: "p", version: 3, length: 3, entrants: [7, 9], names: ["Ayşe", "Daan"] };

const played = (sheet, ...games) =>
  games.reduce((so_far, [winner, points]) => sheets.withGame(so_far, winner, points, 0), sheet);
/** Daan is the sheet's first player, and has won 4–1. */
const WON = played(
  links.linked(links.sheetFor(VIEW, PAIRING), VIEW, PAIRING, 1),
  [0, 2],
  [1, 1],
  [0, 2],
);
const MATCH = sheets.matchOf(WON);

test("a score follows its players, whichever way round the pairing has them", () => {
  assert.deepEqual(WON.names, ["Daan", "Ayşe"]);
  assert.deepEqual(links.turned([4, 1], MATCH.link), [1, 4]);
  assert.deepEqual(links.turned([4, 1], MATCH.link, PAIRING), [1, 4]);
  assert.deepEqual(links.turned([4, 1], MATCH.link, { entrants: [9, 7] }), [4, 1]);
});

test("each change of the pairing is told apart", () => {
  for (const [change, state] of [
    [{}, "ready"],
    [{ entrants: [7, 8] }, "gone"],
    [{ entrants: [null, 9] }, "gone"],
    [{ outcome: "played", score: [1, 4] }, "counted"],
    [{ outcome: "played", score: [4, 1] }, "other_result"],
    [{ outcome: "walkover" }, "not_played"],
    [{ table: "t" }, "online"],
    [{ length: 5 }, "length"],
    [{ report: { side: 1, score: [1, 4] } }, "sent"],
    [{ report: { side: 1, score: [0, 3] } }, "ready"],
    [{ report: { side: 0, score: [1, 4] } }, "ready"],
    [{ report: { side: 0, score: [3, 1] } }, "other_report"],
  ])
    assert.equal(links.stateOf(MATCH, MATCH.link, { ...PAIRING, ...change }, 9), state);
  assert.equal(links.stateOf(MATCH, MATCH.link, null, 9), "gone");
});

test("a match takes another length only if no game was played after its end", () => {
  assert.deepEqual(
    [2, 3, 4, 9].map((length) => links.fitsLength(MATCH, length)),
    [false, true, true, true],
  );
});

test("only a sheet that is blank or delivered is replaced unasked", () => {
  const delivered = sheets.withMatch(WON, { link: { ...MATCH.link, delivered: "4,1" } });
  const all = [links.sheetFor(VIEW, PAIRING), WON, delivered, sheets.undone(delivered)];
  assert.deepEqual(all.map(links.isSpent), [true, false, true, false]);
});

test("the tournament's rule holds for its match, and the next match is a friendly one", () => {
  kept.keepSheet(sheets.undone(WON));
  assert.equal(question.allowsHitAndRun(), true);
  kept.keepSheet(sheets.withNextMatch(WON));
  assert.equal(question.allowsHitAndRun(), false);
  assert.equal(sheets.matchOf(kept.keptSheet()).link, undefined);
});
