// Each player numbers the points from 24 down to 1, with the bar above them and the tray below.

export const OFF = 0;
export const BAR = 25;

/**
 * Convert a point between a player's numbering and player 0's, either way.
 * @param {number} player @param {number} point
 */
export const seenBy = (player, point) =>
  player === 0 || point === OFF || point === BAR ? point : BAR - point;
