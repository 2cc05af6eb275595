import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { load, settled } from "./support/browser.js";

const { news } = await load("net/news.js");
const { session: sessionAt } = await load("net/session.js");

const CHANGED = { type: "changed" };
const LOOK = { kind: "look", game: 1 };
const TURNS = { topic: "turns" };

/** Every socket that the page has made. The test plays the server's side. */
let sockets;
let screen;
let isServerUp;
let now;

globalThis.location = { href: "http://club.test/" };
globalThis.reportError = assert.ifError;
globalThis.fetch = async () => (isServerUp ? Response.json({}) : Promise.reject(new TypeError()));
globalThis.WebSocket = class {
  sent = [];
  constructor() {
    sockets.push(this);
  }
  send = (text) => this.sent.push(JSON.parse(text));
  close = () => Object.assign(this, { isClosed: true });
};

const sent = () => sockets.at(-1).sent;

async function serverSends(...messages) {
  for (const message of messages) sockets.at(-1).onmessage({ data: JSON.stringify(message) });
  await settled();
}

const newsFor = ({ channel }, message) => ({ type: "news", channel, message });
const DONE = { type: "done" };
const refused = (code) => ({ type: "refused", error: { code } });

async function pass(milliseconds) {
  for (const end = now + milliseconds; now < end; now += 100) {
    mock.timers.tick(100);
    await new Promise((resolve) => setImmediate(() => setImmediate(resolve)));
  }
}

/** A table's session, and all that it tells its screen. */
function openTable() {
  const [session, heard] = [sessionAt("abc"), []];
  const handlers = { said: () => heard.push("said"), fault: ({ error }) => heard.push(error.code) };
  session.open(handlers, (online) => heard.push(online));
  screen.signal.addEventListener("abort", session.close);
  return { session, heard };
}

beforeEach(() => {
  [sockets, screen, isServerUp, now] = [[], new AbortController(), true, 0];
  mock.timers.enable({ apis: ["setTimeout"] });
  mock.method(performance, "now", () => now);
  mock.method(Math, "random", () => 0.5);
  news.socket.connect();
  sockets[0].onopen();
});

afterEach(() => {
  screen.abort();
  news.socket.close();
  mock.reset();
});

test("channels share one socket, and each gets its own news and replies", async () => {
  const [one, other] = [openTable(), openTable()];
  const [first, second] = sent();
  const { channel } = first;
  assert.deepEqual(first, { kind: "follow", channel, topic: "table", id: "abc", hidden: true });
  await assert.rejects(one.session.send(LOOK), ({ refusal }) => refusal.code === "offline");
  await serverSends(newsFor(first, { type: "said" }), DONE, DONE);
  assert.deepEqual([one.heard, other.heard], [[true, "said"], []]);

  await serverSends(newsFor(second, { type: "table" }));
  const replies = Promise.allSettled([one.session.send(LOOK), other.session.send(LOOK)]);
  assert.deepEqual(sent()[2], { kind: "send", channel, message: LOOK });
  await serverSends(refused("stale"), DONE);
  const [no, yes] = await replies;
  assert.deepEqual([no.reason.refusal.code, yes.status, sockets.length], ["stale", "fulfilled", 1]);
});

test("the next screen follows before the last one unfollows, which hears no more", async () => {
  const last = openTable();
  last.session.close();
  openTable();
  await serverSends(newsFor(sent()[0], { type: "said" }));
  assert.deepEqual(
    sent().map(({ kind }) => kind),
    ["follow", "follow", "unfollow"],
  );
  assert.deepEqual([sent()[2].channel, last.heard], [sent()[0].channel, []]);
});

test("a lost server fails what was sent, and is followed again once it answers", async () => {
  const { session, heard } = openTable();
  const [follow] = sent();
  await serverSends(newsFor(follow, { type: "table" }), DONE);
  await pass(1000);
  const lost = assert.rejects(session.send(LOOK), ({ refusal }) => refusal.code === "offline");
  isServerUp = false;
  sockets[0].onclose();
  await lost;
  await pass(10_000);
  assert.deepEqual([sockets.length, heard.at(-1)], [1, false]);
  isServerUp = true;
  await pass(3500);
  sockets[1].onopen();
  await serverSends(newsFor(follow, { type: "table" }));
  assert.deepEqual([sent(), heard.at(-1)], [[follow], true]);
});

test("a socket that the server closes for a new identity is replaced without alarm", async () => {
  const { heard } = openTable();
  await serverSends(DONE);
  await pass(1000);
  sockets[0].onclose();
  await pass(300);
  assert.deepEqual([sockets.length, heard], [2, []]);
});

test("a silent socket is pinged, and given up without an answer", async () => {
  openTable();
  await serverSends(DONE);
  await pass(15_100);
  assert.deepEqual(sent().slice(1), [{ kind: "ping" }]);
  await pass(7000);
  assert.deepEqual([sockets[0].isClosed, sockets.length], [true, 2]);
});

test("a page that only waits for calls does not ping while it hears the server", async () => {
  news.follow(TURNS, screen.signal, {});
  await serverSends(DONE);
  await pass(20_000);
  await serverSends(newsFor({ channel: -1 }, { type: "alive" }));
  await pass(29_000);
  assert.equal(sent().length, 1);
  await pass(1100);
  assert.deepEqual(sent().slice(1), [{ kind: "ping" }]);
});

test("a refused channel is asked for again only if the refusal can pass", async () => {
  const [unknown, crowded] = [openTable(), openTable()];
  await serverSends(refused("unknown_table"), refused("limit_watchers"));
  await pass(3100);
  assert.deepEqual([unknown.heard, crowded.heard], [["unknown_table"], ["limit_watchers"]]);
  assert.deepEqual(sent().slice(2), [sent()[1]]);
});

test("a refused socket tells every channel why, and the page if she is signed out", async () => {
  const { heard } = openTable();
  addEventListener("unrecognised", () => heard.push("unrecognised"), { once: true });
  await serverSends({ type: "fault", error: { code: "signed_out" } });
  assert.deepEqual([heard, sockets[0].isClosed], [["unrecognised", "signed_out"], true]);
});

test("any number of changes during a read make one more, and then nothing is read", async () => {
  const reads = [];
  news.onChange(TURNS, screen.signal, () => new Promise((resolve) => reads.push(resolve)));
  const change = newsFor(sent()[0], CHANGED);
  await serverSends(change, DONE, change, change, change);
  await pass(1000);
  assert.equal(reads.length, 1);
  reads[0]();
  await pass(1000);
  reads[1]();
  await pass(10_000);
  assert.equal(reads.length, 2);
  await serverSends(change, change);
  screen.abort();
  reads[2]();
  await pass(1000);
  assert.equal(reads.length, 3);
});

test("without a socket, a screen is still read", async () => {
  const read = mock.fn(async () => {});
  news.socket.connect();
  news.onChange(TURNS, screen.signal, read);
  assert.equal(read.mock.callCount(), 1);
  sockets[1].onclose();
  await pass(500);
  assert.equal(read.mock.callCount(), 2);
});
