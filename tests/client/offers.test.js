import assert from "node:assert/strict";
import { after, beforeEach, test } from "node:test";
import { load, settled, speak } from "./support/browser.js";

await speak("en");
(await load("ui/settings.js")).settings.sound = false;
const { news } = await load("net/news.js");
const { setMe } = await load("components/players/me.js");
const clocks = await load("components/matches/running-clocks.js");
const { offers } = await load("components/matches/offers.js");
const { dismiss } = await load("components/matches/offer-notices.js");
const { ownOfferRows } = await load("components/matches/own-offers.js");

const [DAAN, AYSE] = ["Daan", "Ayşe"].map((name) => ({ id: name, name }));
const QUICK = { length: 3, rated: true, quick: true };

/** The test plays the server's side. */
let channel;
let requests;
let ids = 0;
let fields;
let dialog;

const move = (hash) => {
  location.hash = hash;
  queueMicrotask(() => dispatchEvent(new Event("hashchange")));
};
globalThis.location = { href: "http://club.test/", hash: "", assign: move, replace: move };
globalThis.history = {};
document.querySelector = () => dialog;
document.querySelectorAll = (selector) => (selector === "dialog" ? [] : fields);
news.follow = (subject, _, { yours }, onConnection) => {
  channel = { subject, yours, onConnection };
};
globalThis.fetch = async (url, { method, body }) => {
  if (url.includes("/offers")) requests.push(body ? JSON.parse(body) : method);
  return Response.json({ id: `${++ids}` });
};
globalThis.MutationObserver = class {
  observe() {}
};
(await load("ui/address.js")).watchAddress(() => {});

async function serverSends(...yours) {
  channel.yours({ offers: yours });
  await settled();
}

function setHidden(hidden) {
  document.hidden = hidden;
  document.dispatchEvent(new Event("visibilitychange"));
}

const offerOf = (terms) => ({ maker: DAAN, state: "open", length: 5, missed_by: [], ...terms });
const taken = (offer) => ({ ...offer, state: "taken", table: `t${offer.id}` });
const texts = () => ownOfferRows().map(({ text }) => text);

async function madeHere(terms = {}) {
  await offers.offer(terms);
  const offer = offerOf({ ...terms, id: `${ids}` });
  await serverSends(offer);
  requests = [];
  return offer;
}

beforeEach(async () => {
  [requests, fields, dialog] = [[], [], null];
  setMe(DAAN);
  offers.start();
  clocks.noteRunning([]);
  clocks.atStake.clear();
  move("#/study");
  setHidden(false);
  await serverSends();
  dismiss();
});

after(() => setHidden(true)); // or Node would wait for a notice to go by itself

test("only the tab that made an offer goes to its table", async () => {
  await serverSends(taken(offerOf({ id: "elsewhere" })));
  assert.deepEqual([location.hash, texts()], ["#/study", ["Your match is ready"]]);
  const offer = taken(await madeHere());
  await serverSends(offer);
  assert.equal(location.hash, `#/table/${offer.table}`);
});

for (const [busy, begin] of Object.entries({
  "a running clock": () => clocks.noteRunning(["other"]),
  "a match at stake": () => clocks.atStake.add("other"),
  "typed text": () => fields.push({ value: "Cup", defaultValue: "" }),
  "an open dialog": () => (dialog = {}),
  "a real board's score": () => move("#/board/score"),
}))
  test(`he is not taken away from ${busy}, but given a button`, async () => {
    const offer = taken(await madeHere({ opponent: AYSE }));
    begin();
    const before = location.hash;
    await serverSends(offer);
    assert.deepEqual([location.hash, texts()], [before, ["Ayşe has accepted"]]);
    await ownOfferRows()[0].command.run();
    assert.equal(location.hash, `#/table/${offer.table}`);
  });

test("a hidden tab goes once it is shown, unless he has sat down elsewhere", async () => {
  for (const isStillReady of [false, true]) {
    const offer = taken(await madeHere());
    setHidden(true);
    assert.equal(channel.subject.hidden, true);
    await serverSends(offer);
    setHidden(false);
    clocks.noteRunning([]);
    assert.equal(location.hash, "#/study");
    await serverSends(...(isStillReady ? [offer] : []));
    assert.equal(location.hash, isStillReady ? `#/table/${offer.table}` : "#/study");
  }
});

test("a refusal waits for a page that he sees, which a TV is not, and is told once", async () => {
  const declined = offerOf({ id: "no", opponent: AYSE, state: "declined" });
  move("#/tv/1");
  await settled();
  await serverSends(declined);
  assert.deepEqual([channel.subject.hidden, texts(), requests], [true, [], []]);
  move("#/study");
  await settled();
  await serverSends(declined);
  assert.deepEqual(texts(), ["Ayşe declined your challenge"]);
  ownOfferRows()[0].dismiss.run();
  await serverSends(declined);
  assert.deepEqual([texts(), requests], [[], ["DELETE"]]);
});

test("who has missed a Quick game is told, and searches again only if she asks", async () => {
  const offer = taken(await madeHere(QUICK));
  await serverSends(offer);
  await serverSends({ ...offer, state: "ended", missed_by: [DAAN.id] });
  assert.deepEqual([location.hash, requests], ["#/study", ["DELETE"]]);
  assert.deepEqual(texts(), ["You missed a Quick game. It does not count."]);
  await ownOfferRows()[0].command.run();
  assert.deepEqual([requests.at(-1), texts()], [QUICK, []]);
});

test("an offer that ended without a connection is reported, and one withdrawn elsewhere is not", async () => {
  await madeHere(QUICK);
  await serverSends();
  assert.deepEqual(texts(), []);
  await madeHere(QUICK);
  channel.onConnection(true);
  await serverSends();
  assert.deepEqual(texts(), ["Your offer ended while you were away"]);
});

test("nothing is sent if she would rather stay in her match", async () => {
  clocks.askWith(async () => false);
  await Promise.all([offers.quickGame(), offers.accept({ id: "any" }), offers.offer({})]);
  assert.deepEqual(requests, []);
  await offers.offer({ slow: true });
  assert.deepEqual(requests, [{ slow: true }]);
  clocks.askWith(async () => true);
});

test("after a sign-out his offers do not pass for challenges", async () => {
  await madeHere({ opponent: AYSE });
  setMe(null);
  assert.deepEqual([offers.challenges, texts()], [[], []]);
});

test("that the server does not answer is said only until it is back", async (t) => {
  t.mock.method(globalThis, "fetch", () => Promise.reject(new TypeError("Failed to fetch")));
  await offers.accept({ id: "any" });
  assert.deepEqual(texts(), ["The server does not answer."]);
  channel.onConnection(true);
  assert.deepEqual(texts(), []);
});
