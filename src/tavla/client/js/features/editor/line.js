// The positions that she has stepped through, one of which is shown, and what Undo takes back.

import { handedOver } from "../../model/decision.js";
import { swapped } from "../../model/pair.js";
import { afterSteps, isAllOff } from "../../model/position.js";
import { Undoable } from "../../model/undoable.js";

/** @import { EditedDecision } from "../../model/links.js" */
/**
 * @typedef {object} Stop
 * @property {EditedDecision} decision
 * @property {{play: string, steps: Step[]}} [after] the other side's play that has led here
 */
/** @typedef {{stops: Stop[], at: number}} Place */

/** @param {unknown} one @param {unknown} other */
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @param {Decision} decision @param {Step[]} steps */
export const endsGame = ({ sides }, steps) => isAllOff(afterSteps(sides, 0, steps)[0]);

export class Line {
  #state;

  /** @param {Place} place */
  constructor(place) {
    this.#state = new Undoable(place);
  }

  /** @param {EditedDecision} decision */
  static from = (decision) => new Line({ stops: [{ decision }], at: 0 });

  get place() {
    return this.#state.now;
  }

  get stop() {
    return this.place.stops[this.place.at];
  }

  get decision() {
    return this.stop.decision;
  }

  /** @returns {Stop | undefined} */
  get next() {
    return this.place.stops[this.place.at + 1];
  }

  get canUndo() {
    return this.#state.earlier.length > 0;
  }

  undo() {
    return this.#state.undo();
  }

  /** Looking at another stop is no change. @param {number} at */
  goTo(at) {
    if (this.place.stops[at]) this.#state.now = { ...this.place, at };
  }

  /** No play has led to what she sets up, so a new line begins there. @param {Partial<EditedDecision>} changes */
  setUp(changes) {
    const decision = { ...this.decision, ...changes };
    if (!isSame(decision, this.decision)) this.#state.change({ stops: [{ decision }], at: 0 });
  }

  /** The stops that followed the old roll go. @param {Pair | null} roll */
  setRoll(roll) {
    if (isSame(roll, this.decision.roll)) return;
    const { stops, at } = this.place;
    const stop = { ...this.stop, decision: { ...this.decision, roll } };
    this.#state.change({ stops: [...stops.slice(0, at), stop] });
  }

  /** The plays stay legal at any score, so it changes all along the line. @param {Pair | null} away */
  setScore(away) {
    const stops = this.place.stops.map((stop, n) => {
      const own = away && (n - this.place.at) % 2 ? swapped(away) : away;
      return { ...stop, decision: { ...stop.decision, away: own, is_cube_live: false } };
    });
    this.#state.change({ stops });
  }

  /** The play that she followed before keeps the rest of the line. @param {{play: string, steps: Step[]}} chosen */
  stepOn({ play, steps }) {
    const { stops, at } = this.place;
    const sides = afterSteps(this.decision.sides, 0, steps);
    const decision = handedOver({ ...this.decision, sides, roll: null });
    if (isSame(decision.sides, this.next?.decision.sides)) return this.goTo(at + 1);
    const stop = { decision, after: { play, steps } };
    this.#state.change({ stops: [...stops.slice(0, at + 1), stop], at: at + 1 });
  }
}
