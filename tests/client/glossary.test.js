import assert from "node:assert/strict";
import { test } from "node:test";
import { load, speak } from "./support/browser.js";

const { DIAGRAMS } = await load("model/term-diagrams.js");
const { findTerms, folded } = await load("model/term-finder.js");
const { FORMS } = await load("model/term-forms.js");
const { TERMS } = await load("model/terms.js");
const { hasText, keysUnder, LANGUAGES } = await load("ui/text.js");

/** In each example, [words|term] is what must be found, and nothing else may be. */
const EXAMPLES = {
  en: [
    "[Blots|blot] are risky: a blot on your [bar point|bar_point] invites a [direct shot|direct_shot].",
    "A checker hits on the 5-point, and wins 1 point in the match.",
    "Play [bar/22* 13/9(2)|notation] from the [bar|bar].",
    "After [6/off|notation], bar/22 is no second term.",
    "11/36 is nearly 1/3, and a barrel or a trace is no term.",
    "It is clear that a loss hurts, but a [loss|loss] of 0.03 gets a [?!|marks].",
    "[Clear|clear] your 6-point, and bear in mind that you have [pips|pip] to spare.",
    "([Hit-and-run|hit_and_run]) at [2 to go|points_to_go].",
  ],
  tr: [
    "[AÇIĞINI|blot] kapat; [ÇAPADAN|anchor] vazgeçme.",
    "[BEKLEME OYUNUNDA|holding_game] [DERİNLİK|ply] ve [YARIŞI|race] düşün.",
    "İki İznik: [Gerideki pullarını|back_checkers] [ayırırsan|split] [mars|mars]’tan korkma.",
    "Gelen zar açıkça iyi; açık ara öndesin, bu riske değer.",
    "Hane açıksa gir, hamleyi değerlendir; kazanma şansın yarısı kadar.",
    "6 ile en gerideki pul toplanır.",
    "[Kırığın|bar] giremezse [geledir|gele].",
  ],
  nl: [
    "Twee [ankers|anchor], drie [schoten|shot] en een [direct schot|direct_shot].",
    "Met een [gesloten thuisbord|closed_board] win je 2 punten; anders verlies je.",
    "De gele pijl is geen [gele|gele], en een blote schijf geen [blot|blot].",
    "Met de 6 gaat de achterste schijf eraf.",
    "Je hebt [gesplitst|split] met [24/18|notation].",
  ],
};

for (const [language, examples] of Object.entries(EXAMPLES)) {
  test(`the first use of each term is found in ${language}, in its own sense only`, () => {
    for (const example of examples) {
      const text = example.replace(/\[(.*?)\|\w+\]/g, "$1");
      const shown = findTerms(text, language).reduceRight(
        (rest, { term, start, end }) =>
          `${rest.slice(0, start)}[${rest.slice(start, end)}|${term}]${rest.slice(end)}`,
        text,
      );
      assert.equal(shown, example);
    }
  });
}

test("a search ignores capitals and accents", () => {
  assert.deepEqual(["AÇIK", " Çapa ", "İşaret", "Vur-kaç"].map(folded), [
    "acik",
    "capa",
    "isaret",
    "vur kac",
  ]);
});

test("each term has its names, its meaning and a lesson that exists", async () => {
  await speak("en");
  const captions = Object.keys(DIAGRAMS).map((term) => `${term}.diagram`);
  assert.deepEqual(keysUnder("term").sort(), [...Object.keys(TERMS), ...captions].sort());
  for (const { names, lesson } of Object.values(TERMS)) {
    assert.deepEqual(Object.keys(names).sort(), Object.keys(LANGUAGES).sort());
    assert.ok(!lesson || hasText(lesson.replace("learn", "lesson").replace("/", ".")), lesson);
  }
  for (const language of Object.keys(LANGUAGES))
    assert.deepEqual(
      Object.keys(FORMS[language]).filter((term) => !(term in TERMS)),
      ["other_sense"],
    );
});

test("each diagram is a position, whose arrows go from a checker to an open point", () => {
  for (const [term, { sides, player = 0, play = "" }] of Object.entries(DIAGRAMS)) {
    const [own, enemy] = [{ ...sides[player] }, sides[1 - player]];
    for (const side of sides) assert.ok(Object.values(side).reduce((a, b) => a + b) <= 15, term);
    for (const point of Object.keys(own)) assert.ok(!enemy[25 - point], term);
    for (const [, source, target] of play.matchAll(/(\d+)\/(\d+)/g)) {
      assert.ok(own[source]-- > 0 && (target === "0" || !(enemy[25 - target] > 1)), term);
      own[target] = (own[target] ?? 0) + 1;
    }
  }
});
