// Scales animations and pauses by the speed setting. Times are given for the normal speed.

import { settings } from "./settings.js";

/** @type {Record<string, number>} */
const FACTORS = { slow: 1.6, normal: 1, fast: 0.5, instant: 0 };
export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {number} milliseconds */
const paced = (milliseconds) => milliseconds * (FACTORS[settings.speed] ?? 1);

/**
 * The length of an animation. With reduced motion it is 0, but pauses stay.
 * @param {number} milliseconds
 */
export const motion = (milliseconds) => (reducedMotion.matches ? 0 : paced(milliseconds));

/** @param {number} milliseconds @param {number} atLeast a minimum that no speed shortens */
export const pause = (milliseconds, atLeast = 0) =>
  new Promise((resolve) => setTimeout(resolve, Math.max(paced(milliseconds), atLeast)));
