// Which plays a map of rolls compares, and the figures and colours of its sheets.

/**
 * One sheet of 21 figures.
 * @typedef {object} Sheet
 * @property {number[]} values from 1-1 to 6-6, in the order of `rollIndex`
 * @property {number} mean
 * @property {number} centre the value that has no colour
 */

/** A smaller spread than this stays pale, or noise would look like a reason. */
const LEAST_SPREAD = 0.05;

/** A throw's place among the 21 rolls. @param {number} one @param {number} other */
export function rollIndex(one, other) {
  const [high, low] = [Math.max(one, other), Math.min(one, other)];
  return (high * (high - 1)) / 2 + low - 1;
}

/**
 * The play beside the chosen one: the best, or beside the best the one that was made.
 * @param {string[]} plays the best first @param {string} chosen @param {string} [played]
 * @param {string | null} [wanted] her own choice; null asks for none
 */
export function rivalOf(plays, chosen, played, wanted) {
  if (wanted === null) return undefined;
  const others = plays.filter((play) => play !== chosen);
  const rival = [wanted, plays[0], played].find((play) => others.some((other) => other === play));
  return rival ?? (wanted === undefined ? undefined : others[0]);
}

/**
 * A sheet for each map, and for two a third with the first less the second. All have one scale:
 * a value has its full colour at `spread` from its sheet's centre.
 * @param {Schemas["RollMapView"][]} maps one or two, with rolls
 */
export function sheetsOf(maps) {
  const means = maps.map(({ mean }) => mean ?? 0);
  const centre = means.reduce((sum, mean) => sum + mean) / maps.length;
  /** @type {Sheet[]} */
  const sheets = maps.map(({ rolls }, n) => ({
    values: rolls.map(({ equity }) => equity),
    mean: means[n],
    centre,
  }));
  const [first, second] = sheets;
  if (second) {
    const values = first.values.map((value, n) => value - second.values[n]);
    sheets.push({ values, mean: first.mean - second.mean, centre: 0 });
  }
  const distances = sheets.flatMap((one) => one.values.map((v) => Math.abs(v - one.centre)));
  return { sheets, spread: Math.max(LEAST_SPREAD, ...distances) };
}
