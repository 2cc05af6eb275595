import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { load, storage } from "./support/browser.js";

const { adoptKeys, allKeys, hasKeys, keysForLink, ownKey, splitCode } = await load("proof/keys.js");
const CODE = "0123-4567-89AB-CDEF-GHJK";
const PLAIN_CODE = CODE.replaceAll("-", "");

beforeEach(() => storage.clear());

test("a recovery key is read however it was typed, and its dice key is not in the code", () => {
  const key = ownKey();
  const sloppy = `${key} ${CODE}`.toLowerCase().replaceAll("0", "o").replaceAll("1", "l");
  for (const typed of [`${CODE}\n${key}`, sloppy, sloppy.replaceAll("-", " ")])
    assert.deepEqual(splitCode(typed), { code: PLAIN_CODE, diceKeys: [key] });
  assert.deepEqual(splitCode(key), { code: "", diceKeys: [key] });
});

test("a dice key with a wrong or a missing letter is not taken", () => {
  const key = ownKey();
  const changed = (at) => key.slice(0, at) + (key[at] === "3" ? "2" : "3") + key.slice(at + 1);
  for (const typed of [changed(1), changed(12), changed(23), key.slice(0, -2)])
    assert.deepEqual(splitCode(`${CODE} ${typed}`), { code: PLAIN_CODE, diceKeys: [] });
});

test("two devices keep both keys, whichever gives its link first", () => {
  const laptop = ownKey();
  storage.clear();
  const [phone, fromPhone] = [ownKey(), splitCode(CODE + keysForLink()).diceKeys];
  storage.clear();
  adoptKeys([laptop]);
  assert.equal(hasKeys(fromPhone), false);
  adoptKeys(fromPhone);
  assert.equal(hasKeys(fromPhone), true);
  assert.deepEqual(splitCode(CODE + keysForLink()).diceKeys, [phone, laptop]);
  assert.deepEqual(allKeys(), [phone, laptop]);
});
