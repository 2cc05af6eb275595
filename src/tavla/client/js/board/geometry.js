// Coordinates on the board. They are worked out in landscape, with player 0 below and its home on
// the right (u runs along it, v across); `at` turns and mirrors that to fit the screen.
//
// A spot is a place to tap: player 0's points 1 to 24, the shared bar, or the shared tray.

import { BAR, OFF, seenBy } from "../model/points.js";

export const CHECKER = 60;
export const FRAME = 36;

const BAR_WIDTH = 64;
const DIVIDER = 14;
const TRAY_WIDTH = 66;
const COLUMN = { least: 62, most: 84 };
const DEPTH = { least: 672, most: 860 };
const FIXED_LENGTH = 2 * FRAME + BAR_WIDTH + DIVIDER + TRAY_WIDTH;
const SLAB = 17;
const SMALL_PIXELS = 560;

/** @param {number} value @param {{least: number, most: number}} bounds */
const clamp = (value, { least, most }) => Math.round(Math.min(Math.max(value, least), most));

export class Geometry {
  /**
   * Stretch the board to fill a box, as far as COLUMN and DEPTH allow.
   * @param {number} width @param {number} height @param {{mirrored: boolean, lying: boolean}} way
   * @param {number} lent height that it does without for a while, which must not make it lie down
   */
  constructor(width, height, { mirrored, lying }, lent = 0) {
    this.upright = !lying && height + lent > width * 1.04;
    /** A board that lies on a phone needs larger numbers. */
    this.small = lying && width < SMALL_PIXELS;
    const aspect = this.upright ? height / width : width / height;
    const leastLength = FIXED_LENGTH + 12 * COLUMN.least;
    this.column = clamp((aspect * (DEPTH.least + 2 * FRAME) - FIXED_LENGTH) / 12, COLUMN);
    this.depth = clamp(leastLength / aspect - 2 * FRAME, DEPTH);
    this.length = FIXED_LENGTH + 12 * this.column;
    this.breadth = this.depth + 2 * FRAME;
    // Upright, a point's number needs its width on the frame, not its height.
    this.inlay = this.upright || this.small ? { inset: 1.5, width: 6 } : { inset: 3, width: 12 };
    this.half = 6 * this.column;
    this.halves = [FRAME, FRAME + this.half + BAR_WIDTH];
    this.bar = { u: FRAME + this.half, width: BAR_WIDTH };
    this.tray = { u: this.length - FRAME - TRAY_WIDTH, width: TRAY_WIDTH };
    const flat = mirrored ? [-1, 0, 0, 1, this.length, 0] : [1, 0, 0, 1, 0, 0];
    const standing = mirrored ? [0, 1, 1, 0, 0, 0] : [0, 1, -1, 0, this.breadth, 0];
    this.matrix = this.upright ? standing : flat;
    const size = [this.length, this.breadth];
    this.viewBox = `0 0 ${(this.upright ? size.reverse() : size).join(" ")}`;
    /** Equal for two geometries that put everything in the same place. */
    this.key = `${this.viewBox} ${this.matrix} ${this.small}`;
  }

  /** @param {number} u @param {number} v @returns {XY} */
  at(u, v) {
    const [a, b, c, d, e, f] = this.matrix;
    return { x: a * u + c * v + e, y: b * u + d * v + f };
  }

  /** The u coordinate of a spot's middle. @param {number} spot */
  along(spot) {
    if (spot === BAR) return this.bar.u + BAR_WIDTH / 2;
    if (spot === OFF) return this.tray.u + TRAY_WIDTH / 2;
    const column = spot > 12 ? spot - 13 : 12 - spot;
    return this.halves[column < 6 ? 0 : 1] + ((column % 6) + 0.5) * this.column;
  }

  /**
   * The v coordinate at a distance from the near or the far side of the frame.
   * @param {boolean} near @param {number} distance
   */
  across(near, distance) {
    return near ? this.breadth - FRAME - distance : FRAME + distance;
  }

  /**
   * The middle of a checker. In a stack of more than five, the checkers overlap.
   * @param {number} player @param {number} point @param {number} index @param {number} total
   */
  slot(player, point, index, total) {
    const spot = seenBy(player, point);
    const u = this.along(spot);
    if (point === OFF) return this.at(u, this.across(player === 0, 3 + (index + 0.5) * SLAB));
    const room = point === BAR ? 3 : 4;
    const rise = index * CHECKER * Math.min(1, room / Math.max(total - 1, 1));
    // On the bar a checker is drawn beside the home board that it must enter.
    if (point === BAR) return this.at(u, this.across(player === 1, this.depth / 2 - 64 - rise));
    return this.at(u, this.across(spot <= 12, CHECKER / 2 + 1 + rise));
  }

  /** The rectangle that a spot takes up, its piece of the frame included. @param {number} spot */
  area(spot) {
    const shared = spot === BAR || spot === OFF;
    const width = shared
      ? { [BAR]: BAR_WIDTH, [OFF]: TRAY_WIDTH + 2 * DIVIDER }[spot]
      : this.column;
    const from = !shared && spot <= 12 ? this.breadth / 2 : 0;
    const u = this.along(spot) - width / 2;
    const one = this.at(u, from);
    const other = this.at(u + width, shared ? this.breadth : from + this.breadth / 2);
    const [x, y] = [Math.min(one.x, other.x), Math.min(one.y, other.y)];
    return { x, y, width: Math.abs(one.x - other.x), height: Math.abs(one.y - other.y) };
  }

  /** @param {XY} place @returns {number | undefined} */
  spotAt({ x, y }) {
    for (let spot = BAR; spot >= OFF; spot--) {
      const area = this.area(spot);
      const [right, down] = [x - area.x, y - area.y];
      if (right >= 0 && right <= area.width && down >= 0 && down <= area.height) return spot;
    }
    return undefined;
  }

  /**
   * A place on the middle line of the half in which a player throws.
   * @param {number} player @param {number} offset
   */
  throwing(player, offset) {
    const forwards = this.upright || this.matrix[0] > 0 ? offset : -offset;
    return this.at(this.halves[1 - player] + this.half / 2 + forwards, this.breadth / 2);
  }
}

/** @param {XY} place */
export const translate = ({ x, y }) => `translate(${x}px, ${y}px)`;
