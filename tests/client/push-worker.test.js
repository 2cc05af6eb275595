import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runInNewContext } from "node:vm";

const read = (name) => readFileSync(new URL(`../../src/tavla/client/${name}`, import.meta.url));
const SOURCE = `${read("worker.js")}${read("push-worker.js")}`;
const SCOPE = "https://club.example/";

/** A new worker, as a function that fires an event at it and waits for its work. */
function start({ registration, ...globals }) {
  const listeners = {};
  runInNewContext(SOURCE, {
    URL,
    registration: { scope: SCOPE, ...registration },
    addEventListener: (name, listener) => Object.assign(listeners, { [name]: listener }),
    ...globals,
  });
  return (type, event) => new Promise((waitUntil) => listeners[type]({ ...event, waitUntil }));
}

const fire = (type, event, globals) => start(globals)(type, event);

test("a message gives its deadline in local time, sets the badge, and closes stale ones", async () => {
  const [closed, shown, badges] = [[], [], []];
  const old = (tag, until) => ({ tag, data: { until }, close: () => closed.push(tag) });
  const at = new Date(2030, 0, 7, 19, 30) / 1000;
  const message = { title: "T", body: "B", language: "nl", tag: "same", count: 3 };
  const data = { json: () => ({ ...message, deadline: { label: "Uiterlijk:", at } }) };
  const registration = {
    getNotifications: async () => [old("same", at), old("stale", 1), old("other", at * 2)],
    showNotification: (_, { body }) => shown.push(body),
  };
  const navigator = { language: "en-US", setAppBadge: async (count) => badges.push(count) };
  await fire("push", { data }, { registration, navigator });
  assert.match(shown[0], /^B\nUiterlijk: ma 7 jan.*19:30$/);
  assert.deepEqual([closed, badges], [["same", "stale"], [3]]);
});

test("messages that come together are shown one after the other, even if one fails", async () => {
  const steps = [];
  const registration = {
    getNotifications: async () => steps.push("list") && [],
    async showNotification(title) {
      await new Promise(setImmediate);
      steps.push(title);
      if (title === "refused") throw new TypeError("no permission");
    },
  };
  const worker = start({ registration, navigator: { language: "en" } });
  const push = (title) => worker("push", { data: { json: () => ({ title, language: "en" }) } });
  await Promise.allSettled(["first", "refused", "last"].map(push));
  assert.deepEqual(steps, ["list", "first", "list", "refused", "list", "last"]);
});

test("a press prefers the page that is there already, and opens one only if there is none", async () => {
  async function press(...paths) {
    const done = [];
    const page = (path) => ({ url: SCOPE + path, postMessage() {}, focus: () => done.push(path) });
    const clients = { matchAll: async () => paths.map(page), openWindow: (url) => done.push(url) };
    const notification = { close() {}, data: { address: "#/lobby" } };
    await fire("notificationclick", { notification }, { clients });
    return done;
  }
  assert.deepEqual(await press("#/study", "#/lobby"), ["#/lobby"]);
  assert.deepEqual(await press("device/", "#/study"), ["#/study"]);
  assert.deepEqual(await press("device/"), [`${SCOPE}#/lobby`]);
});

test("a subscription that the browser replaces is renewed, unless the server has ended it", async () => {
  async function renew(subscription) {
    const sent = [];
    const fetch = async (_, { body }) => {
      if (body) sent.push(JSON.parse(body));
      return { json: () => ({ key: "K", subscription }) };
    };
    const toJSON = () => ({ endpoint: "new", keys: { p256dh: "P", auth: "A" } });
    const registration = { pushManager: { subscribe: async () => ({ toJSON }) } };
    await fire("pushsubscriptionchange", {}, { registration, fetch });
    return sent;
  }
  const chosen = { kinds: ["turn"], language: "tr" };
  assert.deepEqual(await renew({ ...chosen, endpoint: "old" }), [
    { ...chosen, endpoint: "new", p256dh: "P", auth: "A", key: "K" },
  ]);
  assert.deepEqual(await renew(null), []);
});
