import assert from "node:assert/strict";
import { test } from "node:test";
import { load, speak, storage } from "./support/browser.js";

const { Hints } = await load("play/hints.js");
await speak("en");

const CHANCES = { win: 0.5, win_mars: 0.3, lose_mars: 0.1, standard_error: null, plies: 2 };
const BEST = { ...CHANCES, play: "8/5 6/5", steps: [], equity: 0.2, reasons: [] };
const FACTS = [
  { code: "makes", details: { point: 5 } },
  { code: "splits", details: {} },
];
const PLAYED = { ...BEST, play: "6/2", equity: 0, reasons: FACTS };

function objecting(away) {
  const hints = new Hints({ restart() {} }, () => {});
  hints.showObjection({ best: BEST, played: PLAYED }, () => {}, away);
  return hints;
}

test("the tutor draws both plays and gives one reason, and the others on request", () => {
  const hints = objecting();
  assert.match(hints.panel.textContent, /The best play makes your 5-point\./);
  assert.deepEqual([hints.chosen, hints.own], [BEST, PLAYED]);
  hints.showMore();
  assert.match(hints.panel.textContent, /6\/2 is much worse\. The best .* and splits your back/);
});

test("the chance of a mars is listed only if she needs more than one point", () => {
  for (const own of [1, 2]) {
    const hints = objecting([own, 2]);
    hints.showMore();
    assert.equal(hints.panel.textContent.includes("mars"), own > 1);
  }
});

test("the tutor is on at level 1 until she chooses, as she may have in an earlier version", async () => {
  const cases = [
    [{}, [true, false, false]],
    [{ tutor: null }, [true, false, false]],
    [{ tutor: false }, [false, false, false]],
    [{ tutor: true }, [true, true, true]],
  ];
  for (const [n, [stored, expected]] of cases.entries()) {
    storage.setItem("tavla.settings.1", JSON.stringify(stored));
    const { isTutored } = await load(`ui/settings.js?${n}`);
    const tutored = [1, 2, null].map((level) => isTutored({ seats: [{ level: null }, { level }] }));
    assert.deepEqual(tutored, expected);
  }
});
