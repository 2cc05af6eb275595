// Each player numbers the points from 24 down to 1, with the bar above them and the tray below.

export const OFF = 0;
export const BAR = 25;

/** A player's point as a spot, and the other way round. @param {number} player @param {number} point */
export const seenBy = (player, point) =>
  player === 0 || point === OFF || point === BAR ? point : BAR - point;
