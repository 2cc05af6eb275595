// HTTP requests to the server. Each has a time limit, and every failure becomes a RefusalError.

import { OFFLINE, RefusalError } from "../model/refusal.js";
import { FILES, noteVersion } from "./version.js";

/** @import { Backend, Options, Params, Reply, Route } from "./routes.js" */

/** How long the server may be silent. */
export const SECONDS = { health: 4, answer: 15, long: 180 };

/** Tell the page if the server takes this browser for somebody else. @param {Refusal} refusal */
export function noteIfUnrecognised({ code }) {
  if (["signed_out", "barred", "no_player"].includes(code ?? ""))
    dispatchEvent(new Event("unrecognised"));
}

/**
 * A route's address, relative to the page.
 * @template {Route} R @param {R} route @param {Params<R>} params
 */
export function urlOf(route, params) {
  const { path = {}, query } = /** @type {Record<string, Record<string, string>>} */ (params);
  const template = route.slice(route.indexOf("/") + 1);
  const url = template.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(path[name]));
  return query ? `${url}?${new URLSearchParams(query)}` : url;
}

/** @template {Route} R @param {R} route @param {Options<R>} options @param {AbortSignal} signal */
function send(route, options, signal) {
  const { body } = options;
  const [method] = route.split(" ");
  const content =
    body instanceof Blob
      ? { body }
      : { body: JSON.stringify(body), headers: { "content-type": "application/json" } };
  return fetch(urlOf(route, options), { method, signal, ...content });
}

/**
 * A signal that aborts with `outer`, or after a silence. An engine that compiles gets more time.
 * @param {AbortSignal | undefined} outer @param {number} seconds
 */
function timeLimit(outer, seconds) {
  const limit = new AbortController(); // `AbortSignal.any` needs iOS 17.4
  const { signal } = limit;
  let timer = 0;
  const end = () => {
    clearTimeout(timer);
    limit.abort();
  };
  const renew = () => {
    clearTimeout(timer);
    const own = setTimeout(async () => {
      const waits = seconds > SECONDS.health && (await isEngineLoading(request));
      if (own === timer && !signal.aborted) (waits ? renew : end)();
    }, 1000 * seconds);
    timer = own;
  };
  outer?.addEventListener("abort", end, { signal });
  (outer?.aborted ? end : renew)();
  return { signal, renew, end };
}

/** @template {Route} R @param {R} route @param {Options<R>} options @returns {Promise<Reply<R>>} */
export const request = (route, options) =>
  answerTo((signal) => send(route, options, signal), options);

/** One of this version's JSON files. @param {string} name @param {AbortSignal} [signal] */
export const jsonFile = (name, signal) =>
  answerTo((timed) => fetch(FILES + name, { signal: timed }), { signal });

/** The same for one that lies there as a gzip. @param {string} name @param {AbortSignal} signal */
export function packedJsonFile(name, signal) {
  /** @param {Response} packed */
  const unpacked = (packed) =>
    packed.ok ? new Response(packed.body?.pipeThrough(new DecompressionStream("gzip"))) : packed;
  return answerTo((timed) => fetch(FILES + name, { signal: timed }).then(unpacked), { signal });
}

/** @template T @param {Promise<T>} step of a request */
const online = (step) => step.catch(() => Promise.reject(new RefusalError(OFFLINE)));

/** A response, unless it is a refusal. @param {Promise<Response>} sending */
async function accepted(sending) {
  const response = await online(sending);
  noteVersion(response);
  if (response.ok) return response;
  const refusal = (await online(response.json()))?.error ?? OFFLINE;
  noteIfUnrecognised(refusal);
  throw new RefusalError(refusal);
}

/**
 * @param {(signal: AbortSignal) => Promise<Response>} sending
 * @param {{signal?: AbortSignal, seconds?: number}} options
 */
async function answerTo(sending, { signal, seconds = SECONDS.answer }) {
  const limit = timeLimit(signal, seconds);
  try {
    const response = await accepted(sending(limit.signal));
    limit.renew();
    if (response.headers.has("content-disposition")) return await online(response.blob());
    return response.status === 204 ? null : await online(response.json());
  } finally {
    limit.end();
  }
}

/**
 * Pass on each server-sent event of a reply. Aborting returns quietly, and stops the server's work.
 * @template {Route} R @param {R} route @param {Options<R> & {signal: AbortSignal}} options
 * @param {(message: Reply<R>) => void} onMessage
 */
export async function stream(route, options, onMessage) {
  const { signal } = options;
  const limit = timeLimit(signal, SECONDS.long);
  try {
    const { body } = await accepted(send(route, options, limit.signal));
    const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
    for (let rest = ""; reader; limit.renew()) {
      const chunk = await online(reader.read());
      if (signal.aborted || chunk.done) return;
      const events = (rest + chunk.value).split("\n\n");
      rest = events.pop() ?? "";
      for (const message of events.map((event) => JSON.parse(event.slice("data:".length)))) {
        if (message.error) throw new RefusalError(message.error);
        onMessage(message);
      }
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    limit.end();
  }
}

/**
 * Whether the engine is still being loaded; false without an answer.
 * @param {Backend["request"]} ask @returns {Promise<boolean>}
 */
export const isEngineLoading = (ask) =>
  ask("GET /health", { seconds: SECONDS.health }).then(
    ({ engine }) => engine === "loading",
    () => false,
  );
