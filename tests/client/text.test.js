import assert from "node:assert/strict";
import { test } from "node:test";
import { load, speak } from "./support/browser.js";

const { decimal, percent, signed, t } = await load("ui/text.js");
const { printable } = await load("ui/user-text.js");

test("the browser's first known language is taken, unless one is set", async () => {
  for (const [languages, setting, word] of [
    [["tr-TR"], "auto", "Oyna"],
    [["fr", "nl-BE", "tr"], "auto", "Spelen"],
    [["fr"], "auto", "Play"],
    [["nl"], "tr", "Oyna"],
  ]) {
    navigator.languages = languages;
    await speak(setting);
    assert.equal(t("action.play"), word);
  }
});

test("a count of one has its own form", async () => {
  await speak("en");
  const entrants = (count) => t("tournament.entrants", { count });
  assert.deepEqual([1, 2].map(entrants), ["1 entrant", "2 entrants"]);
});

test("what rounds to zero has no sign", async () => {
  await speak("en");
  assert.deepEqual(
    [signed(-0.0004), decimal(-0.0004), signed(-0.0006), signed(0.004, 2)],
    ["0.000", "0.000", "−0.001", "0.00"],
  );
});

test("numbers are written as the language does", async () => {
  await speak("tr");
  assert.deepEqual([percent(0.5), signed(0.25)], ["%50,0", "+0,250"]);
});

test("a name cannot reorder the text around it", () => {
  assert.equal(printable("\u202eNo. 1"), "No. 1");
  assert.equal(printable("Ali محمد 2"), "Ali \u2067محمد\u2069 2");
});
