// The match against the computer that goes on from the editor's position.

import { rankedPlays } from "../../model/findings.js";
import { swapped } from "../../model/pair.js";
import { afterSteps, xgidOf } from "../../model/position.js";
import { settings } from "../../ui/settings.js";

/** @import { EditedDecision } from "../../model/links.js" */

/**
 * A table throws its own dice, so a roll is played first. She has the side below.
 * @param {Analyst} analyst @param {EditedDecision} decision
 * @param {RankedPlay | undefined} chosen by default the best
 * @param {AbortSignal} signal
 * @returns {Promise<Schemas["Setup-Input"]>}
 */
export async function setupAfter(analyst, decision, chosen, signal) {
  const { sides, roll, away, hit_and_run, mover } = decision;
  /** @type {Pair<Schemas["Seat-Input"]>} */
  const belowFirst = [{}, { level: settings.level }];
  const seats = mover ? swapped(belowFirst) : belowFirst;
  const length = Math.max(settings.length, ...(away ?? []));
  /** @type {Pair | null} */
  const start_score = away?.some((points) => points < length)
    ? [length - away[0], length - away[1]]
    : null;
  const terms = { hit_and_run, length, start_score };
  if (!roll) return { ...terms, seats, start: xgidOf(sides) };
  const { steps } = chosen ?? (await rankedPlays(analyst, decision, roll, signal))[0];
  return {
    ...terms,
    seats: swapped(seats),
    start_score: start_score && swapped(start_score),
    start: xgidOf(afterSteps(sides, 0, steps).toReversed()),
  };
}
