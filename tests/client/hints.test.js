import assert from "node:assert/strict";
import { test } from "node:test";
import { load, speak } from "./support/browser.js";

const { Hints } = await load("play/hints.js");
await speak("en");

const CHANCES = { win: 0.5, win_mars: 0.3, lose_mars: 0.1, standard_error: null, plies: 2 };
const BEST = { ...CHANCES, play: "8/5 6/5", steps: [], equity: 0.2 };

/** What the tutor says of a play that wins a little less, and the list that "Show me" brings. */
function shown(away, chances) {
  const hints = new Hints({ restart() {} }, () => {});
  const played = { ...BEST, play: "6/2", equity: 0, win: 0.49, ...chances };
  hints.showObjection({ best: BEST, played, facts: [] }, undefined, away);
  const reason = hints.panel.textContent;
  hints.showBest();
  return [reason, hints.panel.textContent];
}

test("at a match's last point only the chance to win is cited", () => {
  const [reason, list] = shown([1, 1], { win_mars: 0, lose_mars: 0.9 });
  assert.match(reason, /Your chance to win is/);
  assert.doesNotMatch(reason + list, /mars/);
});

test("a mars is cited only for a side that needs more than one point", () => {
  for (const own of [1, 2]) {
    for (const other of [1, 2]) {
      const [loss] = shown([own, other], { lose_mars: 0.9 });
      assert.equal(loss.includes("losing a mars"), other > 1);
      const [gain, list] = shown([own, other], { win_mars: 0 });
      assert.deepEqual([gain.includes("win a mars"), list.includes("mars")], [own > 1, own > 1]);
    }
  }
});
