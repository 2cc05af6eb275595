// Asks again until the server answers, for what a screen cannot do without. Only for requests that
// may be made twice.

import { refusalOf, request } from "./http.js";

/** @import { Options, Route } from "./routes.js" */
/** @typedef {(refusal?: Refusal) => void} Report shows a failure, or without one removes it */

/** The refusals that pass by themselves. */
const PASSING = ["offline", "store", "limit_requests", "limit_engine", "limit_server"];
const PAUSE_MILLISECONDS = { first: 500, longest: 4000 };

/**
 * Do some work until it succeeds. Gives `undefined` once it is aborted, or refused for good.
 * @template T @param {() => Promise<T>} work @param {AbortSignal} signal @param {Report} report
 */
export async function retry(work, signal, report) {
  for (let failures = 0; !signal.aborted; failures++) {
    try {
      const result = await work();
      if (signal.aborted) break;
      if (failures) report();
      return result;
    } catch (error) {
      const refusal = refusalOf(error);
      if (signal.aborted) break;
      report(refusal);
      if (!PASSING.includes(refusal.code ?? "")) break;
    }
    const pause = Math.min(PAUSE_MILLISECONDS.first * 2 ** failures, PAUSE_MILLISECONDS.longest);
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
  return undefined;
}

/** @template {Route} R @param {R} route @param {Options<R>} options @param {Report} report */
export function retryRequest(route, options, report) {
  const { signal = new AbortController().signal } = options;
  return retry(() => request(route, options), signal, report);
}
