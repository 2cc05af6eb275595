// Handles what the server sends to a table. Views queue up, and are animated one after another.

import { viewForYou } from "../../model/perspective.js";
import { isByLink } from "../../model/setup.js";
import { Turn } from "../../model/turn.js";
import { request } from "../../net/http.js";
import { checkDice, checkView } from "../../proof/dice-check.js";
import { giveLinkIfDue } from "../../proof/own-chain.js";
import { t } from "../../ui/text.js";
import { pause } from "../../ui/timing.js";
import { WakeLock } from "../../ui/wake-lock.js";
import { offerToOpenServer, SeatDialogs } from "./dialogs/seat-dialogs.js";
import { celebrate } from "./display/celebration.js";
import { diceNewsOf, diceWarning, newsOf, stakeNews, stakeWarning } from "./display/notices.js";
import { announceOutcome, replayPlay, replayThrow } from "./display/replay.js";
import { offlineText } from "./display/stakes.js";
import { rememberTable } from "./match-bar.js";
import { PeopleLoader } from "./people.js";

/** @import { Handlers } from "../../net/socket.js" */
/** @import { TableController } from "./controller.js" */
/** @import { TableRenderer } from "./display/renderer.js" */

// After an offer or a game's end that the visitor did not cause, presses are ignored for so long.
const REACTION = 700;
const AWAKE_MILLISECONDS = 10 * 60_000; // after the last change, for a table that was left open
const INTERRUPTIONS = ["resigned", "resignation_answered", "forfeited"];

export class TableMessages {
  /** @type {Handlers} */
  handlers = {
    table: ({ table }) => this.#receive(table),
    said: () => this.#renderer.talk.refresh(),
    fault: ({ error }) => this.#table.handleRefusal(error),
  };
  #table;
  #state;
  #area;
  #renderer;
  #seatDialogs;
  #people;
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
    this.#seatDialogs = new SeatDialogs(table, recoveryCode);
    this.#people = new PeopleLoader(table.state, () => {
      table.state.nameSeats();
      renderer.draw();
    });
    table.area.signal.addEventListener("abort", () => this.#people.close());
  }

  /** @param {boolean} online */
  connectionChanged(online) {
    this.#isOffline = !online;
    this.#keepNotice();
    if (online) this.#area.notify();
    this.#state.latest = undefined;
    this.#table.attention.forgetConnection();
    this.#renderer.talk.refresh();
    this.#renderer.draw();
  }

  /**
   * Take a view from an HTTP reply, if the socket has not brought it yet.
   * @param {TableView} view
   */
  async catchUp(view) {
    if (view.revision > this.#state.latestRevision) await this.#receive(view);
  }

  /** @param {TableView} sent */
  async #receive(sent) {
    const state = this.#state;
    if (sent.revision < state.latestRevision) return;
    state.diceFailed = !checkView(sent);
    const isFirstOnline = !state.latest;
    state.latest = viewForYou(sent);
    giveLinkIfDue(state.latest, this.#table.socket);
    if (isFirstOnline) offerToOpenServer(this.#table, state.latest);
    state.queue.push(state.latest);
    rememberTable(state.latest);
    if (sent.phase === "over") this.#wakeLock.release();
    else this.#wakeLock.hold(AWAKE_MILLISECONDS);
    this.#table.dialogs.update(state.latest);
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
    const sameSeat = before && `${before.you}${before.turned}` === `${view.you}${view.turned}`;
    const event = sameSeat && view.sequence === before.sequence + 1 ? view.event : null;
    const unmoved = sameSeat && view.sequence === before.sequence && view.phase === before.phase;
    const replayed = before && event === "played" && !this.#isOnBoard(view);
    if (replayed) await this.#replayLastPlay(before, view);
    state.shown = view;
    if (before?.turned !== view.turned) state.people = undefined;
    state.nameSeats();
    this.#people.update(view);
    if (view.offer) this.#area.hints.clear();
    if (!unmoved && !(sameSeat && this.#area.turn && isSameRoll(before, view)))
      this.#startTurn(view);
    if (!before) this.#resumeTurn(view);
    this.#table.attention.update(!!event);
    this.#renderer.draw();
    this.#seatDialogs.update(view, before);
    if (view.phase === "over" && !state.diceCheck) await this.#checkDice(view);
    if (view.rematch && view.rematch !== state.rematch?.id) await this.#lookUpRematch(view.rematch);
    if (event) announceOutcome(view);
    if (before && event && view.results.length > before.results.length)
      celebrate(this.#area.element, view);
    const news =
      (sameSeat && newsOf(view, before)) || diceNewsOf(view, before) || stakeNews(view, before);
    this.#keepNotice();
    if (news) this.#area.layout.notifyBriefly(news);
    if (event === "thrown") await replayThrow(this.#area.board, view);
    if (event && INTERRUPTIONS.includes(event) && isByLink(view.setup)) await pause(0, REACTION);
  }

  #keepNotice() {
    const { shown, diceFailed } = this.#state;
    const warning = diceWarning(shown, diceFailed) || stakeWarning(shown);
    this.#area.layout.keepNotice(this.#isOffline ? offlineText(shown) : warning);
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

  /** @param {string} table_id */
  async #lookUpRematch(table_id) {
    const path = { table_id };
    const found = await request("GET /api/v1/tables/{table_id}", { path }).catch(() => null);
    this.#state.rematch = found ? viewForYou(found) : undefined;
  }

  /** @param {View} view */
  async #checkDice(view) {
    const path = { table_id: view.id };
    const dice = await request("GET /api/v1/tables/{table_id}/dice", { path }).catch(() => null);
    if (!dice) return;
    this.#state.diceCheck = checkDice(view, dice);
    if (this.#state.diceCheck.verdict === "failed") this.#area.notify(t("dice.failed"));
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
