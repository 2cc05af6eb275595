// A decision is a position, a roll and a score to be judged.

import { xgidOf } from "./position.js";

/** @param {Decision} decision */
export const questionAbout = ({ sides, away, hit_and_run }) => ({
  position: xgidOf(sides),
  away,
  hit_and_run,
});

/** @param {ReviewedGame} game @param {ReviewedTurn} turn @returns {Decision} */
export const decisionAt = ({ hit_and_run }, { sides, roll, away }) => ({
  sides,
  roll,
  away,
  hit_and_run,
});

/** A day of practice ends at the device's midnight. @param {string} deck */
export const practising = (deck) => ({ deck, utc_offset: -new Date().getTimezoneOffset() });
