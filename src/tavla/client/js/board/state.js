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
/** @typedef {Partial<BoardState>} BoardConfig */

export const QUICK_SLIDE = 170;

export class BoardState {
  /** Player 0 is drawn below. */
  sides = [0, 1].map(() => range(OFF, BAR).map(() => 0));
  /** @type {{player: number, point: number, place: XY} | null} */
  dragged = null;
  /** @type {Throw | null} */
  dice = null;
  /** The player whose point numbers are shown. */
  numbering = 0;

  /** The player in whose numbering the next four are given. */
  mover = 0;
  /** @type {number[]} */
  movable = [];
  /** @type {number[]} */
  targets = [];
  /** Points to look at, which are outlined whole. @type {number[]} */
  marked = [];
  /** Points whose checker has hit, and must stay. @type {number[]} */
  held = [];
  /** @type {Steps | null} */
  arrows = null;
  /** The play that was made, beside a better one. @type {Steps | null} */
  otherArrows = null;
  /** @type {Steps | null} */
  lastPlay = null;

  /** Of each player's checkers. */
  colours = ["white", "black"];
  /** Of the box, from finishes.js. */
  finish = "walnut";
  /** Puts the home boards on the left. */
  mirrored = false;
  /** Keeps the board from standing on end in a tall box. */
  lying = false;
  numbered = true;
  /** Multiplies the length of every animation. */
  pace = 1;

  /** Milliseconds that checkers take to move, in the next redraw only. */
  slide = QUICK_SLIDE;
  /** Animates the throw of the dice, in the next redraw only. */
  tumble = false;

  /** @type {BoardInput | null} */
  input = null;
  /** Without it the dice take no clicks. @type {(() => void) | null} */
  onDice = null;
}
