// A decision is a position, a roll and a score to be judged.

import { swapped } from "./pair.js";
import { xgidOf } from "./position.js";

/** @import { EditedDecision } from "./links.js" */

/** @param {Decision} decision */
export const questionAbout = ({ sides, away, hit_and_run }) => ({
  position: xgidOf(sides),
  away,
  hit_and_run,
});

/** The same board and score, with the other side on roll. @param {EditedDecision} decision @returns {EditedDecision} */
export const handedOver = ({ sides, away, mover = 0, ...rest }) => ({
  ...rest,
  sides: sides.toReversed(),
  away: away && swapped(away),
  mover: 1 - mover,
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
