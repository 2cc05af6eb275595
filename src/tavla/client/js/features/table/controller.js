// The player's actions at a table, and the automatic ones that the settings allow.

import { goToTable } from "../../components/start-match.js";
import { actionAtTable } from "../../model/perspective.js";
import { allowsHelp } from "../../model/setup.js";
import { isEngineLoading, request } from "../../net/http.js";
import { PlayArea } from "../../play/play-area.js";
import { sendSeed } from "../../proof/dice-record.js";
import { adoptTableKey, headFor, lacksKey, sendLinked } from "../../proof/own-chain.js";
import { settings } from "../../ui/settings.js";
import { pause } from "../../ui/timing.js";
import { isAutomatic, isUnseated, mustAskToSit } from "./automatic.js";
import { TableDialogs } from "./dialogs.js";
import { offlineText } from "./notices.js";
import { pauseOnBlockedTurn } from "./replay.js";
import { TableState } from "./state.js";
import { tableSocket } from "./table-socket.js";

const HEALTH_POLL = 1000;
const AUTOMATIC_PAUSE = 450;
// Without Confirm, the last step can be undone for so long, whatever the speed of animations.
const LAST_STEP_PAUSE = 800;

/**
 * @typedef {object} Callbacks
 * @property {() => void} redraw
 * @property {() => void} openMenu
 * @property {(view: TableView) => Promise<void>} onView for a view that came in an HTTP reply
 */

/** The points that the mover and the other player still need. @param {View} view @returns {Pair} */
function awayIn({ setup, score, player }) {
  const mover = player ?? 0;
  return [setup.length - score[mover], setup.length - score[1 - mover]];
}

export class TableController {
  dialogs = new TableDialogs();
  /** The timer of a complete play that is about to confirm itself, or 0. */
  confirming = 0;
  #on;

  /** @param {string} id @param {Callbacks} on */
  constructor(id, on) {
    this.#on = on;
    this.state = new TableState(id);
    this.socket = tableSocket(id, () => this.state.shown);
    this.area = new PlayArea({
      kind: "match",
      openMenu: on.openMenu,
      redraw: on.redraw,
      onStep: () => this.#confirmSoon(),
      onRefusal: (refusal) => this.handleRefusal(refusal),
    });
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

  /** Take a seat, and send the head of this browser's chain. @param {string} [name] */
  sit(name) {
    const { id, shown } = this.state;
    if (!shown) return;
    const seed = headFor(shown, 0);
    const action = /** @type {const} */ ({ kind: "sit", seed, chained: true, name });
    return this.attempt(() => sendSeed(id, seed, () => this.socket.send(action)));
  }

  /** Give up a seat that she has not taken yet. */
  decline() {
    return this.attempt(async () => {
      await request("DELETE /api/v1/tables/{table_id}", { path: { table_id: this.state.id } });
      if (!this.ended) location.replace("#/lobby");
    });
  }

  /** Move a seat to this browser. @param {string} text a code, and after a dot the table's key */
  recover(text) {
    const [code, key] = text.split(".");
    if (key) adoptTableKey(this.state.id, key);
    return this.attempt(() => this.socket.send({ kind: "recover", code }));
  }

  /** Send the play that is on the board, unless the tutor objects to it for the first time. */
  confirm() {
    const { area, state } = this;
    const { turn } = area;
    const { shown } = state;
    if (!shown || !turn?.complete || this.busy) return;
    const play = turn.notation;
    const tutored = settings.tutor && allowsHelp(shown.setup);
    const consult = tutored && !turn.choices.forced && !area.hints.objection;
    return this.attempt(async () => {
      const question = { path: { table_id: shown.id }, body: { sequence: shown.sequence, play } };
      const answer = consult ? await request("POST /api/tables/{table_id}/tutor", question) : null;
      if (!answer?.objection) return this.#act({ kind: "play", play });
      this.#on.onView(answer.view);
      if (turn === area.turn)
        area.hints.showObjection(answer.objection, () => this.confirm(), awayIn(shown));
    });
  }

  /** @param {View} view */
  async askHint(view) {
    const { id, sequence } = view;
    const { area } = this;
    const { turn } = area;
    const question = { path: { table_id: id }, body: { sequence } };
    const answer = await this.attempt(() => request("POST /api/tables/{table_id}/hint", question));
    if (!answer) return;
    await this.#on.onView(answer.view);
    if (turn === area.turn) area.hints.showHints(answer.plays, awayIn(view));
  }

  rematch() {
    return this.attempt(async () => {
      await this.socket.send({ kind: "rematch" });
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
    if (mustAskToSit(view)) return;
    if (isUnseated(view)) return void this.sit();
    // Without the key, only a press may go on: another device that has it may be in use.
    if (!isAutomatic(view, turn) || lacksKey(view)) return;
    const stillDue = () =>
      view.sequence === state.shown?.sequence && turn === area.turn && !this.ended;
    await this.attempt(async () => {
      await (turn?.blocked ? pauseOnBlockedTurn() : pause(AUTOMATIC_PAUSE));
      if (turn && stillDue()) {
        area.input.take(turn.mostBorneOff());
        await pause(AUTOMATIC_PAUSE);
      }
      if (stillDue())
        await this.#act(turn ? { kind: "play", play: turn.notation } : { kind: "throw" });
    });
  }

  /** @param {Refusal} refusal */
  handleRefusal(refusal) {
    if (refusal.code === "stale") return; // the view that was missed is on its way
    if (refusal.code === "offline") return this.area.notify(offlineText(this.state.shown));
    if (refusal.code !== "unknown_table") return this.area.showRefusal(refusal);
    this.state.notFound = refusal;
    this.socket.close();
    this.area.setTurn(null);
    this.#on.redraw();
  }

  /** Keep `engineLoading` up to date, until the engine is ready. */
  async watchEngine() {
    do {
      this.state.engineLoading = await isEngineLoading();
      this.#on.redraw();
      await pause(0, HEALTH_POLL);
    } while (this.state.engineLoading && !this.ended);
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
      this.#on.redraw();
    }, LAST_STEP_PAUSE);
  }

  /** @param {Action} action */
  async #act(action) {
    const { shown } = this.state;
    if (!shown) return;
    const message = actionAtTable(action, shown);
    if (message.kind === "throw" || message.kind === "play" || message.kind === "link")
      await sendLinked(shown, (fields) => this.socket.send({ ...message, ...fields }));
    else await this.socket.send(message);
  }
}
