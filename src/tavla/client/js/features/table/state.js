// What the table's screen knows. The message handlers and the controller change it, and the
// renderer reads it.

/** @import { DiceCheck } from "../../proof/dice-check.js" */

export class TableState {
  /** The view that is on the screen. @type {View | undefined} */
  shown;
  /** The newest view, which may still be queued; absent while offline. @type {View | undefined} */
  latest;
  /** Views that wait for the animation of earlier ones. @type {View[]} */
  queue = [];
  /** The queue is being worked through. */
  replaying = false;
  /** A turn without a legal play, made elsewhere, is being shown. */
  showingBlockedTurn = false;
  engineLoading = false;
  /** Made once the match is over. @type {DiceCheck | undefined} */
  diceCheck;
  /** How the table's rematch stood when it was last looked up. @type {View | undefined} */
  rematch;
  /** Set when the server says that there is no such table. @type {Refusal | undefined} */
  notFound;

  /** @param {string} id */
  constructor(id) {
    this.id = id;
  }

  get latestRevision() {
    return this.latest?.revision ?? -1;
  }
}
