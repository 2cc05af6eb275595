// Handles what comes from a table. Views queue up, and are animated one after another.

import { viewForYou } from "../../model/perspective.js";
import { refusalOf } from "../../model/refusal.js";
import { isByLink } from "../../model/setup.js";
import { Turn } from "../../model/turn.js";
import { t } from "../../ui/text.js";
import { pause } from "../../ui/timing.js";
import { WakeLock } from "../../ui/wake-lock.js";
import { askOnArrival } from "./dialogs/another-match.js";
import { droppedText, dropWatcher } from "./dialogs/dropped.js";
import { offerToOpenServer, seatWatcher } from "./dialogs/seat-dialogs.js";
import { celebrate } from "./display/celebration.js";
import { loadLadder } from "./display/ladder.js";
import { diceNewsOf, diceWarning, newsOf, stakeNews, stakeWarning } from "./display/notices.js";
import { announceOutcome, replayPlay, replayThrow } from "./display/replay.js";
import { offlineText } from "./display/stakes.js";
import { noteView } from "./followed.js";
import { peopleLoader } from "./people.js";

/** @import { TableController } from "./controller.js" */
/** @import { Listener } from "./seat.js" */
/** @import { TableRenderer } from "./display/renderer.js" */

// After an offer or a game's end that the visitor did not cause, presses are ignored for so long.
const REACTION = 700;
const AWAKE_MILLISECONDS = 10 * 60_000; // after the last change, for a table that was left open
const INTERRUPTIONS = ["resigned", "resignation_answered", "forfeited"];

/** @implements {Listener} */
export class TableMessages {
  #table;
  #state;
  #area;
  #renderer;
  #tellOfSeats;
  #tellOfDrop;
  #loadPeople;
  #wakeLock;
  #isOffline = false;

  /**
   * @param {TableController} table @param {TableRenderer} renderer @param {string} [recoveryCode]
   */
  constructor(table, renderer, recoveryCode) {
    this.#table = table;
    this.#state = table.state;
    this.#area = table.area;
    this.#renderer = renderer;
    this.#wakeLock = new WakeLock(table.area.signal);
    this.#tellOfSeats = seatWatcher(table, recoveryCode);
    this.#tellOfDrop = dropWatcher(table);
    this.#loadPeople = peopleLoader(table);
  }

  /** @param {boolean} online */
  connection(online) {
    this.#isOffline = !online;
    this.#keepNotice();
    if (online) this.#area.notify();
    this.#state.latest = undefined;
    this.#table.attention.forgetConnection();
    this.#renderer.talk.refresh();
    this.#renderer.draw();
  }

  said() {
    this.#renderer.talk.refresh();
  }

  /** @param {Refusal} refusal */
  fault(refusal) {
    this.#table.handleRefusal(refusal);
  }

  /** @param {View} view @param {boolean} diceHold */
  async view(view, diceHold) {
    const state = this.#state;
    if (this.#table.ended) return;
    if (!state.shown) askOnArrival(this.#table, view);
    if (!state.latest) offerToOpenServer(this.#table, view);
    state.diceFailed = !diceHold;
    state.latest = view;
    state.queue.push(view);
    noteView(view, true);
    if (view.phase === "over") this.#wakeLock.release();
    else this.#wakeLock.hold(AWAKE_MILLISECONDS);
    this.#table.dialogs.update(view);
    this.#tellOfDrop(view);
    this.#renderer.drawLatest();
    if (state.replaying) return;
    state.replaying = true;
    for (let next = state.queue.shift(); next && !this.#table.ended; next = state.queue.shift()) {
      await this.#present(next);
    }
    state.replaying = false;
    this.#renderer.draw();
    this.#table.runAutomatic();
  }

  /**
   * Make a view the shown one. Its event is animated only if it directly follows the last.
   * @param {View} view
   */
  async #present(view) {
    const state = this.#state;
    const before = state.shown;
    const sameSeat = before && `${before.sent.you}` === `${view.sent.you}`;
    const event = sameSeat && view.sequence === before.sequence + 1 ? view.event : null;
    const unmoved = sameSeat && view.sequence === before.sequence && view.phase === before.phase;
    const replayed = before && event === "played" && !this.#isOnBoard(view);
    if (replayed) await this.#replayLastPlay(before, view);
    state.shown = view;
    if (!sameSeat) state.people = undefined;
    this.#loadPeople(view);
    if (view.phase !== before?.phase) loadLadder(this.#table, view);
    if (view.offer) this.#area.hints.clear();
    if (!unmoved && !(sameSeat && this.#area.turn && isSameRoll(before, view)))
      this.#startTurn(view);
    if (!before) this.#resumeTurn(view);
    this.#table.attention.update(!!event);
    this.#renderer.draw();
    this.#tellOfSeats(view, before);
    if (view.phase === "over" && !state.diceCheck) await this.#checkDice(view);
    if (view.rematch && view.rematch !== state.rematch?.id) await this.#lookUpRematch(view.rematch);
    if (event) announceOutcome(view);
    if (before && event && view.results.length > before.results.length)
      celebrate(this.#area.element, view);
    const news =
      (sameSeat && newsOf(view, before)) ||
      diceNewsOf(view, before) ||
      (!view.dropped && stakeNews(view, before));
    this.#keepNotice();
    if (news) this.#area.notifyBriefly(news);
    if (event === "thrown") await replayThrow(this.#area.board, view);
    if (event && INTERRUPTIONS.includes(event) && isByLink(view.setup)) await pause(0, REACTION);
  }

  #keepNotice() {
    const { shown, diceFailed } = this.#state;
    const warning = diceWarning(shown, diceFailed) || droppedText(shown) || stakeWarning(shown);
    this.#area.keepNotice(this.#isOffline ? offlineText(shown) : warning);
  }

  /** Whether the view's last play is the one that was made on this screen. @param {View} view */
  #isOnBoard(view) {
    const { turn, board } = this.#area;
    return turn?.complete && `${board.state.sides}` === `${view.sides}`;
  }

  /** @param {View} before @param {View} view */
  async #replayLastPlay(before, view) {
    const play = lastPlayIn(view);
    if (!play) return;
    this.#area.setTurn(null);
    this.#state.showingBlockedTurn = !play.steps.length;
    if (this.#state.showingBlockedTurn) this.#renderer.draw();
    await replayPlay(this.#area.board, before, play);
    this.#state.showingBlockedTurn = false;
  }

  /**
   * Put a view's position on the board, dropping any steps that were not confirmed.
   * @param {View} view
   */
  #startTurn(view) {
    const { setup, position, roll, sides, player, choices, results, game } = view;
    const situation = roll && { position, roll, hit_and_run: setup.hit_and_run };
    // With two people at this screen, the numbers are those of the winner or the player to move.
    const seats = [results[game - 1]?.winner ?? player ?? 0, 0, 1];
    const numbering = seats.find((seat) => setup.seats[seat].mine) ?? 0;
    this.#area.setTurn(situation && choices && new Turn(situation, sides, player ?? 0, choices));
    this.#area.board.set({ sides, slide: 450, numbering, lastPlay: lastPlayIn(view) });
  }

  /** Go on with the steps that were made before a change of language. @param {View} view */
  #resumeTurn(view) {
    const { turn, view: left } = this.#state.resumed ?? {};
    if (turn && this.#area.turn && left?.sequence === view.sequence) this.#area.resumeTurn(turn);
  }

  /** @param {string} id */
  async #lookUpRematch(id) {
    const found = await this.#table.host
      .session(id)
      .table()
      .catch(() => null);
    this.#state.rematch = found ? viewForYou(found) : undefined;
  }

  /** @param {View} view */
  async #checkDice(view) {
    const dice = await this.#table.seat.dice(view).catch((error) => void refusalOf(error));
    this.#state.diceCheck = dice?.check;
    if (dice?.check.verdict === "failed") this.#area.notify(t("dice.failed"));
  }
}

/**
 * Whether the same roll is still to be played, as after a hint or an offer to resign.
 * @param {View} before @param {View} view
 */
const isSameRoll = (before, view) =>
  !!view.roll && `${before.roll} ${before.throws}` === `${view.roll} ${view.throws}`;

/** @param {View} view */
function lastPlayIn({ turns, last_steps }) {
  const last = turns.at(-1);
  return last ? { player: last.player, steps: last_steps } : null;
}
