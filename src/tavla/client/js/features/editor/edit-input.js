// Setting checkers up by hand: a tap adds or removes one, and a drag moves one anywhere.

import { FreeDrag } from "../../components/free-drag.js";
import { BAR, OFF } from "../../model/points.js";

/** @import { Board } from "../../board/board.js" */

export const REMOVE = -1;

/** `preferred` is also the tool: the player whose checkers a tap adds, or REMOVE. */
export class EditInput extends FreeDrag {
  #board;
  #full;

  /**
   * @param {Board} board
   * @param {{change: (sides: Sides) => void, full: () => void}} on
   */
  constructor(board, on) {
    super(board, on.change);
    this.#board = board;
    this.#full = on.full;
    board.set({ input: this });
  }

  /** @param {number} spot */
  tap(spot) {
    if (spot === OFF) return;
    const [owner, tool] = [this.ownerOf(spot), this.preferred];
    const taken = owner !== undefined && owner !== tool && spot !== BAR;
    if (tool === REMOVE || taken) this.drop(spot, OFF);
    else if (this.#board.state.sides[tool][OFF]) this.move(tool, OFF, spot);
    else this.#full();
  }
}
