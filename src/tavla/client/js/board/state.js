// Everything that a board shows. `Board.set` changes it, and the layers are drawn from it alone.

import { BAR, OFF } from "../model/points.js";
import { range } from "../model/range.js";

/**
 * Receives what the player does. A spot is defined in geometry.js.
 * @typedef {object} BoardInput
 * @property {(spot: number, die?: number) => void} tap `die` is given by a number key
 * @property {(spot: number | undefined) => void} [point] the pointer or the focus has moved
 * @property {(spot: number, place: XY) => void} [drag]
 * @property {(spot: number, target: number | undefined) => void} [drop]
 */
/**
 * @typedef {object} Throw
 * @property {number | null} player null at the opening, where each has one die
 * @property {number[]} faces 0 is a die that is waiting to be thrown
 * @property {boolean[]} [spent]
 * @property {string | null} [name]
 * @property {boolean} [complete] a tap confirms the play
 */
/** @typedef {{player: number, steps: Step[]}} Steps */
/**
 * @typedef {object} BoardState
 * @property {Sides} sides player 0 is drawn below
 * @property {{player: number, point: number, place: XY} | null} dragged
 * @property {Throw | null} dice
 * @property {number} numbering the player whose point numbers are shown
 *
 * @property {number} mover the player in whose numbering the next three are given
 * @property {number[]} movable
 * @property {number[]} targets
 * @property {number[]} held points whose checker has hit, and must stay
 * @property {Steps | null} arrows
 * @property {Steps | null} otherArrows the play that was made, beside a better one
 * @property {Steps | null} lastPlay
 *
 * @property {string[]} colours of each player's checkers
 * @property {string} finish of the box, from finishes.js
 * @property {boolean} mirrored puts the home boards on the left
 * @property {boolean} numbered
 * @property {number} pace multiplies the length of every animation
 *
 * @property {number} slide milliseconds that checkers take to move, in the next redraw only
 * @property {boolean} tumble animates the throw of the dice, in the next redraw only
 *
 * @property {BoardInput | null} input
 * @property {((event: MouseEvent) => void) | null} onDice without it the dice take no clicks
 */
/** @typedef {Partial<BoardState>} BoardConfig */

export const QUICK_SLIDE = 170;

/** What the animation fields return to after each redraw. */
export const DEFAULT_ANIMATION = { slide: QUICK_SLIDE, tumble: false };

/** @returns {BoardState} */
export const emptyBoard = () => ({
  sides: [0, 1].map(() => range(OFF, BAR).map(() => 0)),
  dragged: null,
  dice: null,
  numbering: 0,
  mover: 0,
  movable: [],
  targets: [],
  held: [],
  arrows: null,
  otherArrows: null,
  lastPlay: null,
  colours: ["white", "black"],
  finish: "walnut",
  mirrored: false,
  numbered: true,
  pace: 1,
  ...DEFAULT_ANIMATION,
  input: null,
  onDice: null,
});
