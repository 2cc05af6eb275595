import assert from "node:assert/strict";
import { test } from "node:test";
import { load, speak } from "./support/browser.js";
import { SEAT, tableWith } from "./support/tables.js";

const { promptFor } = await load("features/table/display/prompt.js");
const { viewForYou } = await load("model/perspective.js");
const { t } = await load("ui/text.js");
const { settings } = await load("ui/settings.js");
await speak("en");

const UNBEGUN = {
  begun: false,
  clock: { started: false, running: null, delays: [9, 9], reserves: [60, 60] },
};
const AWAY = { ...SEAT, present: false };

function promptAt(fields, screen = {}) {
  const table = { state: {}, area: { board: { state: { numbering: 0 } } }, send() {}, ...screen };
  return promptFor(table, viewForYou(tableWith(fields)), false);
}

test("only the player on roll can roll, and not while the table is busy", () => {
  assert.ok(promptAt({}).primary.run);
  assert.ok(promptAt({ you: [1], player: 1, awaited: 1 }).primary.run);
  assert.ok(!promptAt({ you: [1] }).primary.run);
  assert.deepEqual(promptAt({}, { busy: true }).primary, { label: "Roll" });
  assert.deepEqual(promptAt({ you: [] }).primary, { label: t("action.watching") });
});

test("no Roll is shown that could not be pressed in its turn", () => {
  const turn = { path: [], sides: [[], []], player: 0 };
  const playing = { phase: "play", roll: [3, 1] };
  const area = { turn, hints: {} };
  assert.equal(promptAt(playing, { area }).primary.label, "Confirm");
  settings.noConfirm = true;
  for (const busy of [false, true]) {
    const { primary, caption } = promptAt(playing, { area, busy });
    assert.deepEqual([primary, caption], [undefined, "Fast mode: no Confirm"]);
  }
  settings.noConfirm = false;
  const setup = { length: 5, seats: [{}, { level: 1 }], typed_dice: true };
  assert.equal(promptAt({ setup }).primary, undefined);
});

test("a clock that waits for an absent opponent says so", () => {
  const waiting = { ...UNBEGUN, seats: [SEAT, AWAY] };
  assert.equal(promptAt(waiting).detail, t("clock.waits"));
  const hisTurn = { ...waiting, phase: "play", player: 1, awaited: 1, roll: [3, 1] };
  assert.equal(promptAt(hisTurn).detail, t("clock.waits"));
  assert.notEqual(promptAt(UNBEGUN).detail, t("clock.waits"));
});

test("the wait for her link is said instead of the clock's, in either seat", () => {
  const first = promptAt({ ...UNBEGUN, seats: [SEAT, AWAY], awaited: 1 });
  assert.deepEqual([first.detail, first.primary.run], [t("dice.waiting"), false]);
  assert.equal(first.headline, t("invite.waiting_for", { name: "Daan" }));
  const chains = { seats: [{ due: true }, null], last: null };
  const opening = { phase: "opening", player: null, awaited: null, chains };
  const second = promptAt({ ...UNBEGUN, ...opening, you: [1], seats: [AWAY, SEAT] });
  assert.equal(second.detail, t("dice.waiting"));
  assert.equal(second.headline, t("invite.waiting_for", { name: "Ayşe" }));
});

test("a deleted opponent is called that, and not a friend", () => {
  const setup = { length: 5, seats: [{}, { invite: true }] };
  const hisTurn = { setup, phase: "play", player: 1, awaited: 1, roll: [3, 1] };
  const { detail } = promptAt({ ...hisTurn, seats: [SEAT, { ...SEAT, deleted: true }] });
  assert.equal(detail, t("turn.other", { name: t("players.deleted") }));
});
