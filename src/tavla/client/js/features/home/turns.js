// Follows the matches against people in which it is your turn, and counts them in the tab's title.

import { showInTitle } from "../../components/tab-title.js";
import { retryRequest } from "../../net/retry.js";

const PAUSE_MILLISECONDS = { shown: 4000, hidden: 15_000, noMatches: 60_000 };

/**
 * Returns a function that asks again at once.
 * @param {AbortSignal} signal @param {(yours: Schemas["SummaryView"][]) => void} show
 * @param {() => void} onChange called when a match has begun, ended or changed hands
 */
export function watchTurns(signal, show, onChange) {
  let timer = 0;
  let asked = 0;
  let last = "";
  async function ask() {
    clearTimeout(timer);
    const number = ++asked;
    // The list of matches to resume reports a failure.
    const turns = await retryRequest("GET /api/turns", { signal }, () => {});
    if (!turns || number !== asked) return;
    const { yours, under_way } = turns;
    const now = JSON.stringify(turns);
    if (now !== last) {
      showInTitle({ turns: yours.length });
      show(yours);
      if (last || yours.length) onChange();
    }
    last = now;
    const state = document.hidden ? "hidden" : "shown";
    timer = setTimeout(ask, PAUSE_MILLISECONDS[under_way ? state : "noMatches"]);
  }
  document.addEventListener("visibilitychange", () => document.hidden || ask(), { signal });
  signal.addEventListener("abort", () => {
    clearTimeout(timer);
    showInTitle({ turns: 0 });
  });
  ask();
  return ask;
}
