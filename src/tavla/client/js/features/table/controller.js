// The player's actions at a table, and the automatic ones that the settings allow.

import { mayLeaveForAnother } from "../../components/matches/running-clocks.js";
import { goToTable } from "../../components/matches/start-match.js";
import { RefusalError, refusalOf } from "../../model/refusal.js";
import { allowsHelp, isByLink } from "../../model/setup.js";
import { PlayArea } from "../../play/play-area.js";
import { lacksKey } from "../../proof/own-chain.js";
import { replaceWith } from "../../ui/address.js";
import { isTutored, settings } from "../../ui/settings.js";
import { t } from "../../ui/text.js";
import { pause } from "../../ui/timing.js";
import { Attention } from "./attention.js";
import { isAutomatic, isUnseated, mustAskToSit } from "./automatic.js";
import { askToLeave } from "./dialogs/confirmations.js";
import { TableDialogs } from "./dialogs/dialogs.js";
import { pauseOnBlockedTurn } from "./display/replay.js";
import { offlineText } from "./display/stakes.js";
import { forget } from "./followed.js";
import { Seat } from "./seat.js";
import { TableState } from "./state.js";

const AUTOMATIC_PAUSE = 450;
// Without Confirm, the last step can be undone for so long, whatever the speed of animations.
const LAST_STEP_PAUSE = 800;
const COMMAND_TRIES = 5;

/** The points that the mover and the other player still need. @param {View} view @returns {Pair} */
function awayIn({ setup, score, player }) {
  const mover = player ?? 0;
  return [setup.length - score[mover], setup.length - score[1 - mover]];
}

export class TableController {
  dialogs = new TableDialogs();
  /** The timer of a complete play that is about to confirm itself, or 0. */
  confirming = 0;
  /** The turn about which the tutor could not be asked. @type {unknown} */
  #untutored;
  /** The tutor's last objection. @type {{turn: unknown, result: string} | undefined} */
  #warned;

  /** @param {AbortSignal} signal @param {Host} host @param {string} id @param {{redraw: () => void, openMenu: () => void}} on */
  constructor(signal, host, id, on) {
    this.redraw = on.redraw;
    this.state = new TableState(id);
    this.host = host;
    this.session = host.session(id);
    this.seat = new Seat(this.session);
    this.area = new PlayArea({
      signal,
      kind: "match",
      analyst: host.analyst,
      goHome: () => askToLeave(this),
      ...on,
      onStep: () => this.#confirmSoon(),
      onRefusal: (refusal) => this.handleRefusal(refusal),
    });
    this.attention = new Attention(this);
  }

  /** While this is true, the checkers and the buttons do nothing. */
  get busy() {
    return this.state.replaying || this.area.pending;
  }

  /** Whether the screen has been left, or its table is gone. */
  get ended() {
    return this.area.signal.aborted || !!this.state.notFound;
  }

  /** @param {Action} action */
  send(action) {
    return this.attempt(() => this.#act(action));
  }

  /**
   * Carry out what a dialog has confirmed, or say why not. The match may be ahead of the screen,
   * which is still animating it.
   * @param {Action} action @param {(view: View) => boolean} applies whether it still means the same
   */
  command(action, applies) {
    return this.attempt(async () => {
      for (let tries = 1; ; tries++) {
        const view = this.state.latest ?? this.state.shown;
        if (!view || !applies(view) || tries > COMMAND_TRIES)
          throw new RefusalError({ code: "moved_on", details: {}, message: "" });
        try {
          return await this.seat.act(action, view);
        } catch (error) {
          if (refusalOf(error).code !== "stale") throw error;
        }
      }
    });
  }

  /** @param {View} view */
  nextGame(view) {
    this.attention.noteResults(view);
    return this.send({ kind: "next_game" });
  }

  /** @param {View} view @param {string} [name] */
  sit(view, name) {
    return this.attempt(() => this.seat.sit(view, name));
  }

  /** Give up a seat that she has not taken yet. */
  decline() {
    return this.attempt(async () => {
      await this.session.leave();
      if (!this.ended) replaceWith("#/lobby");
    });
  }

  /** Send the play that is on the board, unless the tutor objects to it for the first time. */
  confirm() {
    const { area, state } = this;
    const { turn } = area;
    const { shown } = state;
    if (!shown || !turn?.complete || this.busy) return;
    const play = turn.notation;
    const result = String(turn.sides); // the same play can be made in several orders
    const tutored = isTutored(shown.setup) && allowsHelp(shown.setup) && turn !== this.#untutored;
    const isWarned = turn === this.#warned?.turn && result === this.#warned.result;
    const consult = tutored && !turn.choices.forced && !isWarned;
    return this.attempt(async () => {
      const ask = () =>
        this.seat.tutor(shown, play).catch((error) => {
          const isUnreachable = ["offline", "device_download"].includes(refusalOf(error).code);
          if (!isUnreachable || !state.latest) throw error;
          this.#untutored = turn;
          throw new RefusalError({ code: "no_tutor", details: {}, message: "" });
        });
      const objection = consult && (await ask());
      if (!objection) return this.#act({ kind: "play", play });
      if (turn !== area.turn) return;
      this.#warned = { turn, result };
      const route = [...turn.path];
      const playAnyway = () => {
        if (this.busy) return;
        area.input.take(route);
        this.confirm();
      };
      area.hints.showObjection(objection, playAnyway, awayIn(shown));
    });
  }

  /** @param {View} view */
  async askHint(view) {
    const { area } = this;
    const { turn } = area;
    const plays = await this.attempt(() => this.seat.hint(view));
    if (plays && turn === area.turn) area.hints.showHints(plays, awayIn(view));
  }

  async rematch() {
    if (!(await mayLeaveForAnother(this.state.latest?.rematch))) return;
    return this.attempt(async () => {
      await this.session.send({ kind: "rematch" });
      goToTable(this.state.latest?.rematch ?? this.state.id);
    });
  }

  /**
   * As `PlayArea.attempt`. A view that came meanwhile found the table busy, so its automatic
   * action is started here.
   * @template T @param {() => Promise<T>} work
   */
  async attempt(work) {
    const before = this.state.shown?.revision;
    const result = await this.area.attempt(work);
    if (this.state.shown?.revision !== before) this.runAutomatic();
    return result;
  }

  /** Send a missing seed, or make a roll or play that the settings have made automatic. */
  async runAutomatic() {
    const { area, state } = this;
    const { shown: view } = state;
    const { turn } = area;
    if (!view || !state.latest || this.busy || this.ended) return;
    if (mustAskToSit(view) || this.attention.isUndecided) return;
    if (isUnseated(view)) return void this.sit(view);
    // Without the key, only a press may go on: another device that has it may be in use.
    if (!isAutomatic(view, turn) || lacksKey(view.sent)) return;
    // A roll counts as having seen the game.
    if (isByLink(view.setup) && !view.begun && !this.attention.isLooking) return;
    const stillDue = () =>
      view.sequence === state.shown?.sequence && turn === area.turn && !this.ended;
    await this.attempt(async () => {
      await (turn?.blocked ? pauseOnBlockedTurn() : pause(AUTOMATIC_PAUSE));
      if (turn && stillDue()) {
        area.input.take(turn.mostBorneOff());
        await pause(AUTOMATIC_PAUSE);
      }
      if (stillDue())
        await this.#act(turn ? { kind: "play", play: turn.notation } : { kind: "throw" }, true);
    });
  }

  /** @param {Refusal} refusal */
  handleRefusal(refusal) {
    if (this.state.notFound) return;
    if (refusal.code === "stale") return this.area.notify(t("error.moved_on"));
    if (refusal.code === "offline") return this.area.notify(offlineText(this.state.shown));
    if (refusal.code !== "unknown_table") return this.area.report(refusal);
    this.state.notFound = refusal;
    forget(this.state.id);
    this.dialogs.closeAll();
    this.session.close();
    this.area.notify();
    this.area.setTurn(null);
    this.redraw();
  }

  /** In fast mode a play confirms itself, once: after a failure the button is there. */
  #confirmSoon() {
    const { turn } = this.area;
    clearTimeout(this.confirming);
    this.confirming = 0;
    if (!settings.noConfirm || !turn?.complete || this.busy) return;
    this.confirming = setTimeout(() => {
      this.confirming = 0;
      // A tap on the dice may have come first, and met the tutor.
      const due = turn === this.area.turn && !this.area.hints.objection && !this.state.shown?.offer;
      if (due) this.confirm();
      this.redraw();
    }, LAST_STEP_PAUSE);
  }

  /** @param {Action} action @param {boolean} [unasked] */
  async #act(action, unasked) {
    const { shown } = this.state;
    if (!shown) return;
    try {
      await this.seat.act(action, shown);
    } catch (error) {
      // Either player may do these, and the view that shows who was first is on its way.
      const isShared = action.kind === "next_game" || shown.phase === "opening";
      if (!(isShared || unasked) || refusalOf(error).code !== "stale") throw error;
    }
  }
}
