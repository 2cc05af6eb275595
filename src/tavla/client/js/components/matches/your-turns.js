// The matches against people in which it is your turn: the page's one reader of them, and their list.

import { retryRequest } from "../../net/backend.js";
import { news } from "../../net/news.js";
import { barred } from "../players/me.js";
import { matchList } from "./match-list.js";
import { clockNews, inSight, noteRunning } from "./running-clocks.js";

/** Absent until the server has said. Each change sends a `turns` event. @type {Schemas["TurnsView"] | undefined} */
export let turns;

/** The signal of the last screen that had the list. */
let listing = AbortSignal.abort();

/** Whether the present screen lists them. */
export const areTurnsListed = () => !listing.aborted;

/** Whether the page shows a table anyway, on the screen or in the top bar. @param {string} id */
export const isFollowed = (id) => inSight.has(id) || location.hash.startsWith(`#/table/${id}`);

/** @param {Schemas["TurnsView"]} latest */
function setTurns(latest) {
  if (JSON.stringify(latest) === JSON.stringify(turns)) return;
  turns = latest;
  dispatchEvent(new Event("turns"));
}

/** Keep them up to date for the rest of the page's life. */
export function followTurns() {
  /** The followed tables whose news has not been read. @type {Set<string>} */
  const passedOver = new Set();
  const { signal } = new AbortController();
  async function read() {
    // The screen's own parts report a failure.
    const latest = !barred && (await retryRequest("GET /api/turns", { signal }));
    if (!latest) return;
    setTurns(latest);
    noteRunning(latest.running);
  }
  /** A move must cost its players no request. @param {unknown} [table] absent without a connection */
  function matters(table) {
    if (areTurnsListed() || table === undefined) return areTurnsListed();
    if (typeof table !== "string" || !isFollowed(table)) return true;
    passedOver.add(table);
    if (turns) setTurns({ ...turns, yours: turns.yours.filter(({ id }) => id !== table) });
    return false;
  }
  const readAgain = news.onChange({ topic: "turns" }, signal, read, { matters });
  function catchUp() {
    for (const id of passedOver)
      if ((areTurnsListed() || !isFollowed(id)) && passedOver.delete(id)) readAgain();
  }
  addEventListener("hashchange", catchUp);
  clockNews.addEventListener("sight", catchUp);
}

/**
 * @param {AbortSignal} signal
 * @param {() => void} [onChange] called when a match has begun, ended or changed hands
 */
export function yourTurns(signal, onChange) {
  listing = signal;
  let isKnown = !!turns;
  /** The top bar has those with a running clock. */
  const listed = async () => turns?.yours.filter(({ id }) => !turns?.running.includes(id));
  const list = matchList("turns", 6, listed);
  list.element.classList.add("matches");
  function refresh() {
    list.refresh();
    if (isKnown || turns?.yours.length) onChange?.();
    isKnown = true;
  }
  addEventListener("turns", refresh, { signal });
  return { element: list.element, count: () => turns?.yours.length ?? 0 };
}
