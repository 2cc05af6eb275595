// Answers the page on a device, as `net/backend.js` and the socket do for a server's page.

import { OFFLINE, RefusalError, refusalOf } from "../model/refusal.js";
import { FILES } from "../net/version.js";
import { packPieces } from "./download.js";
import { PythonWorker } from "./python-worker.js";
import { onStored } from "./storage.js";
import { lastView, summaries } from "./stored-views.js";

export { hasReviews } from "./stored-views.js";

/** @import { Subject } from "../net/news.js" */
/** @typedef {{path?: {}, query?: {}, body?: unknown, signal?: AbortSignal}} Options */

const PAUSE_MILLISECONDS = { first: 1000, longest: 8000 };
/** The refusals after which a subject is followed again. */
const PASSING = /^device_(stopped|download|store)$/;

/** @type {PythonWorker | undefined} */
let current;
const loadingChanges = new EventTarget();

/** The worker. It is started if there is none, or if the last has stopped. */
function python() {
  if (current && !current.stopped) return current;
  const worker = new Worker(`${FILES}js/device/worker.js`, { type: "module" });
  current = new PythonWorker(worker, packPieces, () =>
    loadingChanges.dispatchEvent(new Event("change")),
  );
  loadingChanges.dispatchEvent(new Event("change"));
  return current;
}

/** @param {Blob} file */
const bytesOf = (file) =>
  file.arrayBuffer().then(
    (buffer) => new Uint8Array(buffer),
    () => Promise.reject(new RefusalError({ code: "file_unopened", details: {}, message: "" })),
  );

/** @param {string} route @param {Options} options @param {(item: any) => void} [onItem] */
export async function ask(route, { path, query, body, signal }, onItem) {
  const given = Object.entries({ ...path, ...query }).filter(
    ([, value]) => (value ?? null) !== null,
  );
  const params = /** @type {Record<string, string>} */ (Object.fromEntries(given));
  const content = body instanceof Blob ? await bytesOf(body) : JSON.stringify(body);
  return python().ask({ route, params, body: content ?? null }, signal, onItem);
}

export const stream = ask;

/** @param {string} route @param {Options} options */
export async function request(route, options) {
  const isList = route === "GET /api/v1/tables";
  const reply = await (isList ? summaries(options.query ?? {}) : ask(route, options));
  if (options.signal?.aborted) throw new RefusalError(OFFLINE);
  return reply;
}

/** @param {string} route @param {Options} options */
export const addressOf = async (route, options) => addressFor(await request(route, options));

/** It holds until the screen is left. @param {Blob} file */
export function addressFor(file) {
  const address = URL.createObjectURL(file);
  addEventListener("hashchange", () => URL.revokeObjectURL(address), { once: true });
  return address;
}

/**
 * As `News.follow`. Until Python has started, a table is shown as it was last stored.
 * @param {Subject} subject @param {AbortSignal} signal @param {Handlers} handlers
 * @param {(online: boolean) => void} onConnection
 */
export async function follow({ topic, id }, signal, handlers, onConnection) {
  let isLive = false;
  /** @param {ServerMessage} message */
  const deliver = (message) => {
    if (signal.aborted) return;
    if (!isLive && message.type !== "fault") onConnection(true);
    isLive = message.type !== "fault";
    handlers[message.type]?.(/** @type {never} */ (message));
  };
  if (topic === "turns") {
    const changed = () => deliver({ type: "changed", detail: null });
    onStored((keys) => keys.some((key) => key.startsWith("summary/")) && changed(), signal);
    return changed();
  }
  if (topic === "table" && id && python().loading.has("table"))
    lastView(id).then((table) => {
      if (table && python().loading.has("table")) deliver({ type: "table", table });
    }, refusalOf); // Python's answer will say what is wrong
  for (let pause = PAUSE_MILLISECONDS.first; !signal.aborted; pause *= 2) {
    try {
      return await ask(`FOLLOW ${topic}`, { path: { subject: id }, signal }, deliver);
    } catch (caught) {
      const error = refusalOf(caught);
      deliver({ type: "fault", error });
      if (!PASSING.test(error.code)) return;
    }
    await new Promise((resolve) =>
      setTimeout(resolve, Math.min(pause, PAUSE_MILLISECONDS.longest)),
    );
  }
}

/** Tell which pack is being loaded, if any: now, and at each change. @param {(pack?: PackName) => void} tell */
export function watchWaiting(tell) {
  const changed = () => tell([...(current?.loading ?? [])][0]);
  loadingChanges.addEventListener("change", changed);
  changed();
}
