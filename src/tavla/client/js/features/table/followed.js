// Her tables that this page follows, on the screen or in the top bar, each with its newest view.
//
// Every tab follows a table while a clock runs there. Without one, only a tab that has shown the
// table stays at it: that keeps her from being claimed, which a tab forgotten elsewhere must not do.

import {
  atStake,
  clockNews,
  inSight,
  running,
  STAYS,
} from "../../components/matches/running-clocks.js";
import { keepNote, readNote } from "../../ui/storage.js";
import { awaitsHer, isLive, isWorthStayingAt, stakeOf } from "./display/stakes.js";

/** @type {Map<string, View>} */
export const views = new Map();

export const stays = () => readNote(STAYS)?.split(" ") ?? [];

/** @param {string} id @param {boolean} isStaying */
function noteStay(id, isStaying) {
  const others = stays().filter((one) => one !== id);
  keepNote(STAYS, [...others, ...(isStaying ? [id] : [])].join(" ") || null);
}

/** @param {View} view */
const clockRuns = ({ clock }) => typeof clock?.running === "number";

/** @param {string} id @param {boolean} isAwaited */
export function keepInSight(id, isAwaited) {
  if (inSight.get(id) === isAwaited) return;
  inSight.set(id, isAwaited);
  clockNews.dispatchEvent(new Event("sight"));
}

/** @param {View} view @param {boolean} [isOnScreen] */
export function noteView(view, isOnScreen) {
  const { id } = view;
  if (!view.you.length) return forget(id);
  views.set(id, view);
  atStake[stakeOf(view) ? "add" : "delete"](id);
  running?.[clockRuns(view) ? "add" : "delete"](id);
  if (isOnScreen || !isLive(view)) noteStay(id, isLive(view));
  keepInSight(id, awaitsHer(view));
  clockNews.dispatchEvent(new Event("view"));
}

/** @param {string} id */
export function forget(id) {
  for (const kept of [views, atStake, running]) kept?.delete(id);
  noteStay(id, false);
  if (inSight.delete(id)) clockNews.dispatchEvent(new Event("sight"));
}

/**
 * Give up the tables that she leaves by going to a screen. The first screen leaves all where no
 * clock runs, and another table those where nothing is going on.
 * @param {string} [screen] @param {string} [table] the one on that screen
 */
export function leaveFor(screen, table) {
  for (const id of new Set([...inSight.keys(), ...stays()])) {
    if (id === table) continue;
    const view = views.get(id);
    if (!screen || (table && view && !isWorthStayingAt(view))) noteStay(id, false);
    if (!stays().includes(id) && !(view ? clockRuns(view) : running?.has(id))) forget(id);
  }
}
