// A clock for two that is tapped: a delay for each turn, and a reserve for each game.
//
// It stores when it was started and counts no ticks, so it is right after any sleep. The time is
// that of `Date.now`, since `performance.now` stands still while a phone is locked.

/**
 * @typedef {object} Clock
 * @property {Schemas["ClockSetup"]} setup in seconds; all else is in milliseconds
 * @property {number[]} reserves as they were at `since`
 * @property {number} delay what the turn had left of it then
 * @property {number | null} turn null before the first tap
 * @property {number | null} since null while it stands still
 */

/** @param {Schemas["ClockSetup"]} setup @returns {Clock} */
export const fullClock = (setup) => ({
  setup,
  reserves: [1000 * setup.reserve, 1000 * setup.reserve],
  delay: 1000 * setup.delay,
  turn: null,
  since: null,
});

/** The clock, stopped at this moment. @param {Clock} clock @param {number} now @returns {Clock} */
export function stopped(clock, now) {
  const { reserves, delay, turn, since } = clock;
  if (turn === null || since === null) return clock;
  const left = delay - Math.max(now - since, 0); // the phone's time may have been set back
  const reserve = Math.max(reserves[turn] + Math.min(left, 0), 0);
  return {
    ...clock,
    reserves: reserves.with(turn, reserve),
    delay: Math.max(left, 0),
    since: null,
  };
}

/** The player whose time has run out, or -1. @param {Clock} clock @param {number} now */
export const timedOut = (clock, now) => stopped(clock, now).reserves.indexOf(0);

/**
 * A player taps her side, which makes the other's time run. If it is his turn already, he gets no
 * new delay.
 * @param {Clock} clock @param {number} player @param {number} now @returns {Clock}
 */
export function tapped(clock, player, now) {
  if (timedOut(clock, now) >= 0) return clock;
  const [before, turn] = [stopped(clock, now), 1 - player];
  const delay = clock.turn === turn ? before.delay : 1000 * clock.setup.delay;
  return { ...before, delay, turn, since: now };
}

/** Pause a clock that runs, or let a paused one go on. @param {Clock} clock @param {number} now */
export const toggled = (clock, now) =>
  clock.since === null && clock.turn !== null
    ? tapped(clock, 1 - clock.turn, now)
    : stopped(clock, now);
