import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runInNewContext } from "node:vm";

const SOURCE = readFileSync(new URL("../../src/tavla/client/worker.js", import.meta.url), "utf8");
const SCOPE = "https://club.example/";

test("a file that hangs is waited for as long as its page is there, and no longer", async () => {
  const [listeners, pages, timers] = [{}, new Map([["page", {}]]), new Set()];
  const asked = new Promise((resolve) => {
    runInNewContext(SOURCE, {
      AbortController,
      registration: { scope: SCOPE },
      caches: { match: async () => undefined },
      clients: { get: async (id) => pages.get(id) },
      addEventListener: (type, listener) => Object.assign(listeners, { [type]: listener }),
      setInterval: (work) => timers.add(work),
      fetch: (_, options) => new Promise(() => resolve(options?.signal)),
    });
  });
  const tick = () => Promise.all([...timers].map((work) => work()));
  listeners.fetch({ request: { url: `${SCOPE}client/a.js` }, clientId: "page", respondWith() {} });
  const signal = await asked;
  await tick();
  assert.equal(signal?.aborted, false);
  pages.clear();
  await tick();
  assert.equal(signal.aborted, true);
});
