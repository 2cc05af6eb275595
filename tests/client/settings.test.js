import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { load, settled, storage } from "./support/browser.js";

const KEY = "tavla.settings.1";
let [loads, cookie] = [0, null];

const newPage = () => load(`ui/settings.js?${loads++}`);

globalThis.fetch = async (_, { body }) => {
  cookie = JSON.parse(body).text ?? cookie;
  return Response.json({ text: cookie });
};

beforeEach(() => storage.clear());

test("a stored value of the wrong kind, or a damaged store, gives the default", async () => {
  for (const [stored, theme] of [
    ['{"theme": "dark", "level": "high"}', "dark"],
    ['{"theme": "dar', "auto"],
  ]) {
    storage[KEY] = stored;
    const { settings } = await newPage();
    assert.deepEqual([settings.theme, settings.level], [theme, 2]);
  }
});

test("a change keeps what another tab has changed", async () => {
  const [one, other] = [await newPage(), await newPage()];
  one.changeSettings({ theme: "dark" });
  other.changeSettings({ length: 7 });
  assert.deepEqual(JSON.parse(storage[KEY]), { theme: "dark", length: 7 });
});

test("a list that is too long for the cookie leaves the rest of the copy whole", async () => {
  (await newPage()).changeSettings({ finish: "felt", muted: "a".repeat(4000) });
  while (!cookie?.includes("felt")) await settled();
  storage.clear();
  const { settings, restoreSettings } = await newPage();
  await restoreSettings();
  assert.deepEqual([settings.finish, settings.muted], ["felt", ""]);
});

test("a lesson that is finished in one tab stays so when another tab finishes one", async () => {
  const [one, other] = [await newPage(), await newPage()];
  one.markFinished("moving");
  other.markFinished("course-race");
  other.markFinished("moving");
  assert.deepEqual(one.finishedLessons(), ["moving", "course-race"]);
});
