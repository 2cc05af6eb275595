// Lists the matches against people in which it is your turn, and counts them in the tab's title.

import { retryRequest } from "../../net/http.js";
import { showInTitle } from "../page/tab-title.js";
import { matchList } from "./match-list.js";

const PAUSE_MILLISECONDS = { shown: 4000, hidden: 15_000, noMatches: 60_000 };
/** So many quick looks are made even without a match, since a rematch may be on its way. */
const FIRST_LOOKS = 8;

/**
 * @param {AbortSignal} signal
 * @param {() => void} [onChange] called when a match has begun, ended or changed hands
 */
export function yourTurns(signal, onChange) {
  /** @type {Schemas["SummaryView"][] | undefined} */
  let yours;
  let timer = 0;
  let asked = 0;
  let last = "";
  const list = matchList("turns", 6, async () => yours, check);
  list.element.classList.add("matches");
  async function check() {
    clearTimeout(timer);
    const number = ++asked;
    // The screen's other parts report a failure.
    const turns = await retryRequest("GET /api/turns", { signal });
    if (!turns || number !== asked) return;
    const now = JSON.stringify(turns);
    if (now !== last) {
      yours = turns.yours;
      showInTitle({ turns: yours.length });
      list.refresh();
      if (last || yours.length) onChange?.();
    }
    last = now;
    const state = document.hidden ? "hidden" : "shown";
    const soon = turns.under_way || number <= FIRST_LOOKS;
    timer = setTimeout(check, PAUSE_MILLISECONDS[soon ? state : "noMatches"]);
  }
  document.addEventListener("visibilitychange", () => document.hidden || check(), { signal });
  signal.addEventListener("abort", () => {
    clearTimeout(timer);
    showInTitle({ turns: 0 });
  });
  check();
  return { element: list.element, check, count: () => yours?.length ?? 0 };
}
