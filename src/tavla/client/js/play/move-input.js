// Turns taps, drags and keys on a board into the steps of a turn.

import { QUICK_SLIDE } from "../board/state.js";
import { OFF, seenBy } from "../model/points.js";
import { refusalOf } from "../model/refusal.js";
import { announce } from "../ui/dom.js";
import { spokenSteps } from "../ui/match-text.js";
import { sounds } from "../ui/sound.js";
import { motion } from "../ui/timing.js";

/** @import { Turn } from "../model/turn.js" */
/** @import { Board } from "../board/board.js" */

export class MoveInput {
  /** @type {Turn | null} */
  turn = null;
  #locked = false;
  #board;
  #analyst;
  #on;
  /** @type {number | undefined} */
  #pointed;

  /**
   * @param {Board} board @param {Analyst} analyst
   * @param {{change: () => void, refusal: (refusal: Refusal) => void}} on
   */
  constructor(board, analyst, on) {
    this.#analyst = analyst;
    this.#board = board;
    this.#on = on;
    board.set({ input: this });
  }

  /** The turn, if the player may work on it now. */
  get #editable() {
    return this.#locked ? null : this.turn;
  }

  /** The new turn is locked until `setLocked` opens it. @param {Turn | null} turn */
  setTurn(turn) {
    this.turn = turn;
    this.setLocked(true);
  }

  /** @param {boolean} locked ignore the player's taps, drags and keys */
  setLocked(locked) {
    this.#locked = locked;
    this.#mark();
  }

  /** @param {number | undefined} spot */
  point(spot) {
    if (spot === this.#pointed) return;
    this.#pointed = spot;
    this.#mark();
  }

  /** @param {number} spot @param {number} [die] */
  tap(spot, die) {
    const turn = this.#editable;
    if (!turn) return;
    const source = seenBy(turn.player, spot);
    const step = turn.tapped(source, die);
    if (step) this.take([step]);
    else this.#explain(turn, source, die ? Math.max(source - die, OFF) : null);
  }

  /** @param {number} spot @param {XY} place */
  drag(spot, place) {
    const turn = this.#editable;
    if (!turn || spot === OFF) return;
    const { player } = turn;
    this.#board.set({ dragged: { player, point: seenBy(player, spot), place } });
  }

  /** @param {number} spot @param {number | undefined} onto */
  drop(spot, onto) {
    const turn = this.#editable;
    if (!turn || onto === undefined || onto === spot) return;
    const [source, target] = [seenBy(turn.player, spot), seenBy(turn.player, onto)];
    const route = turn.routes(source).get(target);
    if (route) this.take(route);
    else this.#explain(turn, source, target);
  }

  /** Make these steps, also while locked. @param {Branch[]} route */
  take(route) {
    const { turn } = this;
    if (!turn || !route.length) return;
    turn.path.push(...route);
    sounds.checker(
      route.some(([, , , hit]) => hit),
      motion(QUICK_SLIDE),
    );
    announce(spokenSteps(turn.steps.slice(-route.length)));
    this.#changed(turn);
  }

  undo() {
    const turn = this.#editable;
    if (turn?.path.pop()) this.#changed(turn);
  }

  /** Take every step back, also while locked. */
  restart() {
    const { turn } = this;
    if (turn?.path.splice(0).length) this.#changed(turn);
  }

  swapDice() {
    const turn = this.#editable;
    if (!turn || turn.path.length) return;
    turn.dice.reverse();
    announce(turn.dice.join("-"));
    this.#changed(turn);
  }

  /** @param {Turn} turn */
  #changed(turn) {
    this.#mark();
    this.#board.set({ sides: turn.sides });
    this.#on.change();
  }

  #mark() {
    const turn = this.#editable;
    const source = turn && this.#pointed !== undefined ? seenBy(turn.player, this.#pointed) : OFF;
    this.#board.set({
      mover: turn?.player ?? 0,
      movable: turn?.movable ?? [],
      held: turn?.held ?? [],
      targets: turn ? [...turn.routes(source).keys()] : [],
    });
  }

  /**
   * Report why a step cannot be made.
   * @param {Turn} turn @param {number} source @param {number | null} target
   */
  async #explain(turn, source, target) {
    if (source === OFF || !turn.sides[turn.player][source]) return;
    /** @type {Pair[]} */
    const taken = turn.path.map(([from, , die]) => [from, die]);
    const attempt = { ...turn.situation, taken, source, target };
    const { notation } = turn;
    // Name the hit-and-run ban even when the turn is complete, as the more useful reason.
    const refusal = turn.held.includes(source)
      ? { code: "hit_and_run", details: { point: source }, message: "" }
      : await this.#analyst.why(attempt).catch(refusalOf);
    if (!refusal || turn !== this.turn || notation !== turn.notation) return;
    sounds.refusal();
    this.#on.refusal(refusal);
  }
}
