import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "./support/browser.js";
import { SEAT, sessionWith, tableWith } from "./support/tables.js";

const { Seat } = await load("features/table/seat.js");

/** A seat that has been sent a table. `views` has all that its screen was given. */
function seated(table, replies) {
  const [session, views] = [sessionWith(replies), []];
  const seat = new Seat(session);
  seat.open({ view: (view) => views.push(view), connection() {} });
  session.show(table);
  return { seat, session, views, view: views[0] };
}

/** One table, with the visitor and all that is hers in seat `me`. */
function tableFrom(me) {
  const pair = (hers, his) => (me ? [his, hers] : [hers, his]);
  const him = 1 - me;
  return tableWith({
    you: [me],
    setup: { length: 5, seats: pair({ name: "Ayşe" }, { name: "" }) },
    seats: pair(SEAT, { ...SEAT, gone: true, deleted: true }),
    player: him,
    awaited: me,
    score: pair(2, 1),
    sides: pair([0], [1]),
    opening_throws: [pair(5, 2)],
    results: [{ winner: me, points: 2 }],
    turns: [{ player: him, play: "8/5" }],
    last_game: { sides: pair([2], [3]), turn: { player: me }, steps: [] },
    offer: { player: him, points: 1 },
    clock: { started: true, running: me, delays: pair(1, 2), reserves: pair(3, 4) },
    chains: { seats: pair({ head: "a" }, null), last: { server: "s", links: pair("x", null) } },
  });
}

test("a table looks the same from either seat", () => {
  const [first, second] = [0, 1].map((me) => {
    const { sent, arrived: _, ...view } = seated(tableFrom(me)).view;
    assert.deepEqual(sent, tableFrom(me));
    return view;
  });
  assert.deepEqual(second, first);
  assert.deepEqual(first.setup.seats, [
    { name: "Ayşe", mine: true, deleted: false, bot: false },
    { name: "", mine: false, deleted: true, bot: false },
  ]);
});

test("a watcher, and two at one screen, see the host's order", () => {
  for (const you of [[], [0, 1]]) assert.deepEqual(seated(tableWith({ you })).view.score, [1, 0]);
});

test("actions go back in the host's order, with the number of events seen", async () => {
  const { seat, session, view } = seated(tableWith({ you: [1] }));
  await seat.act({ kind: "resign", player: 0, points: 1 }, view);
  await seat.act({ kind: "throw", dice: [6, 1] }, view);
  assert.deepEqual(session.sent, [
    { kind: "resign", player: 1, points: 1, sequence: 7 },
    { kind: "throw", dice: [1, 6], sequence: 7 },
  ]);
});

test("people, remarks and the dice's figures and gaps follow the visitor's seat", async () => {
  const table = tableWith({ you: [1], chains: { seats: [null, null] } });
  const { seat, view } = seated(table, {
    people: { players: ["his", "hers"], changes: [-4, 4], tally: [1, 3], tournament: "t" },
    remarks: [{ seat: 1, text: "hers" }],
    dice: { throws: [[6, 1]], games: [1], links: [], heads: [], statistics: ["his", "hers"] },
  });
  const people = { players: ["hers", "his"], changes: [4, -4], tally: [3, 1], tournament: "t" };
  assert.deepEqual(await seat.people(view), people);
  assert.deepEqual(await seat.remarks(view), [{ seat: 0, text: "hers" }]);
  const { statistics, check } = await seat.dice(view);
  assert.deepEqual([statistics, check.gaps], [["hers", "his"], [{ number: 0, seat: 0 }]]);
});

test("an older table is dropped, except on a new connection", () => {
  const { session, views } = seated(tableWith());
  session.show(tableWith({ revision: 9 }));
  session.show(tableWith({ watchers: 1 }));
  session.onConnection(true);
  session.show(tableWith({ revision: 3 }));
  assert.deepEqual(
    views.map(({ revision }) => revision),
    [10, 10, 3],
  );
});

test("the table in a hint's or the tutor's reply is shown, once", async () => {
  const reply = { plays: ["best"], objection: "blunder", view: tableWith({ revision: 11 }) };
  const { seat, views, view } = seated(tableWith(), { hint: reply, tutor: reply });
  assert.deepEqual([await seat.hint(view), await seat.tutor(view, "8/5")], [["best"], "blunder"]);
  assert.equal(views.length, 2);
});
