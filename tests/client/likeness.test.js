import assert from "node:assert/strict";
import { test } from "node:test";
import { areAlike, finds, nameKey } from "../../src/tavla/client/js/model/likeness.js";

test("the usual ways to misspell a name are noticed", () => {
  const spellings = ["Ayse Yilmaz", "Yılmaz, Ayşe", "Ayşe Y.", "Ayşe", "Ayşe Yılamz", "AyşeYılmaz"];
  for (const typed of [...spellings, "Aişe Yılmas", "Ayşe Nur Yılmaz"]) {
    assert.ok(areAlike(typed, "Ayşe Yılmaz"), typed);
    assert.ok(areAlike("Ayşe Yılmaz", typed), typed);
  }
});

test("other people are not", () => {
  for (const typed of ["Ayşe Demir", "Mehmet Yılmaz", "Ay", "", "…"])
    assert.ok(!areAlike(typed, "Ayşe Yılmaz"), typed);
  assert.ok(!areAlike("Can", "Cem"));
});

test("a search goes by the starts of words, in any order and without accents", () => {
  const names = ["Çağrı Işık", "İpek Işıl", "Jan-Willem de Boer"];
  const found = (typed) => names.filter((name) => finds(typed, name));
  assert.deepEqual(found("isi"), names.slice(0, 2));
  assert.deepEqual(found("i ip"), [names[1]]);
  assert.deepEqual(found("wil"), [names[2]]);
  assert.deepEqual(found(" "), names);
});

test("case and spacing make no other name, but an accent does", () => {
  assert.equal(nameKey(" İPEK  IŞIK"), nameKey("ipek ışık"));
  assert.notEqual(nameKey("Ayse"), nameKey("Ayşe"));
});
