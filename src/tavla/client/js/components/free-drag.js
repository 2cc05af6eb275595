// Dragging a checker anywhere, whatever the dice say, for the screens that set up a position.

import { BAR, OFF, seenBy } from "../model/points.js";
import { afterStep } from "../model/position.js";

/** @import { Board } from "../board/board.js" */

export class FreeDrag {
  /** The player whose checker is taken from the bar or the tray, where both can have some. */
  preferred = 0;
  #board;
  #moved;

  /** @param {Board} board @param {(sides: Sides, player: number) => void} moved */
  constructor(board, moved) {
    this.#board = board;
    this.#moved = moved;
  }

  /** Whose checker is on a spot. @param {number} spot */
  ownerOf(spot) {
    const players = this.preferred === 1 ? [1, 0] : [0, 1];
    return players.find((player) => this.#board.state.sides[player][seenBy(player, spot)]);
  }

  /** @param {number} spot @param {XY} place */
  drag(spot, place) {
    const owner = this.ownerOf(spot);
    if (owner !== undefined)
      this.#board.set({ dragged: { player: owner, point: seenBy(owner, spot), place } });
  }

  /** @param {number} spot @param {number} onto beside the board is the tray */
  drop(spot, onto = OFF) {
    const owner = this.ownerOf(spot);
    if (owner !== undefined && onto !== spot) this.move(owner, spot, onto);
  }

  /**
   * A lone checker of the other side goes to the bar, and a stack of them refuses the move.
   * @param {number} player @param {number} spot @param {number} onto
   */
  move(player, spot, onto) {
    const { sides } = this.#board.state;
    const others = onto === OFF || onto === BAR ? 0 : sides[1 - player][seenBy(1 - player, onto)];
    const step = { source: seenBy(player, spot), target: seenBy(player, onto), hit: others === 1 };
    if (others < 2) this.#moved(afterStep(sides, player, step), player);
  }
}
