// Setting checkers up by hand: a tap adds or removes one, and a drag moves one anywhere.

import { BAR, OFF, seenBy } from "../../model/points.js";

/** @import { Board } from "../../board/board.js" */

export const REMOVE = -1;

export class EditInput {
  /** The player whose checkers a tap adds, or REMOVE. */
  tool = 0;
  #board;
  #on;

  /**
   * @param {Board} board
   * @param {{change: (sides: Sides) => void, full: () => void}} on
   */
  constructor(board, on) {
    this.#board = board;
    this.#on = on;
    board.set({ input: this });
  }

  /** @param {number} spot */
  tap(spot) {
    if (spot === OFF) return;
    const owner = this.#owner(spot);
    const taken = owner !== undefined && owner !== this.tool && spot !== BAR;
    if (this.tool === REMOVE || taken) this.drop(spot, OFF);
    else if (this.#board.state.sides[this.tool][OFF]) this.#move(this.tool, OFF, spot);
    else this.#on.full();
  }

  /** @param {number} spot @param {XY} place */
  drag(spot, place) {
    const owner = this.#owner(spot);
    if (owner !== undefined)
      this.#board.set({ dragged: { player: owner, point: seenBy(owner, spot), place } });
  }

  /** @param {number} spot @param {number} onto */
  drop(spot, onto = OFF) {
    const owner = this.#owner(spot);
    if (owner === undefined || onto === spot) return;
    const shared = onto === OFF || onto === BAR;
    if (shared || this.#owner(onto) !== 1 - owner) this.#move(owner, spot, onto);
  }

  /**
   * Whose checker is on a spot. On the bar and in the tray, the chosen colour is preferred.
   * @param {number} spot
   */
  #owner(spot) {
    const players = this.tool === 1 ? [1, 0] : [0, 1];
    return players.find((player) => this.#board.state.sides[player][seenBy(player, spot)]);
  }

  /** @param {number} player @param {number} spot @param {number} onto */
  #move(player, spot, onto) {
    const sides = this.#board.state.sides.map((counts) => [...counts]);
    sides[player][seenBy(player, spot)]--;
    sides[player][seenBy(player, onto)]++;
    this.#on.change(sides);
  }
}
