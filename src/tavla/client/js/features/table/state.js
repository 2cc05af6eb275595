// What the table's screen knows. The message handlers and the controller change it, and the
// renderer reads it.

import { blockedPlayers, isBlocked } from "../../components/players/blocks.js";
import { me } from "../../components/players/me.js";

/** @import { DiceCheck } from "../../proof/dice-check.js" */
/** @import { Turn } from "../../model/turn.js" */
/** @typedef {Schemas["PeopleView"]} People */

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
  /** In the order of the shown view's seats. @type {People | undefined} */
  people;
  /** Loaded once a match against the computer is over. @type {Ladder | undefined} */
  ladder;
  /** From the screen that this one replaces. @type {{turn: Turn | null, view?: View} | undefined} */
  resumed;
  /** Made once the match is over. @type {DiceCheck | undefined} */
  diceCheck;
  /** A throw has failed its check as it came. */
  diceFailed = false;
  /** How the table's rematch stood when it was last looked up. @type {View | undefined} */
  rematch;
  /** Set when its host says that there is no such table. @type {Refusal | undefined} */
  notFound;

  /** @param {string} id */
  constructor(id) {
    this.id = id;
  }

  /** Whether both seats are players', who can find their next opponents in the lobby. */
  get isBetweenPlayers() {
    return !!this.people?.players.every(Boolean);
  }

  /** The opponent, if the visitor could block him: she has a seat, and both have names. */
  get blockable() {
    const [own, other] = this.people?.players ?? [];
    return me && own?.id === me.id && other?.name ? other : undefined;
  }

  /** Whether she has blocked her opponent, or it is not yet known that she has not. */
  get mayHaveBlocked() {
    const { blockable, people } = this;
    return blockable ? !blockedPlayers || isBlocked(blockable.id) : !!me && !people;
  }
}
