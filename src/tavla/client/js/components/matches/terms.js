// The terms of a match between two people, as the settings have them.

import { settings } from "../../ui/settings.js";

/** @type {Record<string, Schemas["ClockSetup"]>} */
export const CLOCKS = {
  fast: { delay: 10, reserve: 60 },
  normal: { delay: 15, reserve: 180 },
  slow: { delay: 30, reserve: 600 },
};
/** The `clock` setting of a slow table, which has no clock. */
export const DAYS = "days";

export const chosenTerms = () => ({
  length: settings.length,
  hit_and_run: settings.hitAndRun,
  clock: CLOCKS[settings.clock],
  slow: settings.clock === DAYS,
});

/** Only two kinds of match, with a clock and without, so that any two who ask are soon paired. */
export const quickTerms = () => ({
  length: 3,
  rated: true,
  clock: settings.quickClock ? CLOCKS.normal : null,
});
