// Signals for work of which only the newest counts.

/**
 * A function that aborts the signal that it gave last, and gives a new one.
 * @param {AbortSignal} [outer] aborts them all
 */
export function renewal(outer) {
  let last = new AbortController();
  outer?.addEventListener("abort", () => last.abort());
  return () => {
    last.abort();
    if (!outer?.aborted) last = new AbortController();
    return last.signal;
  };
}
