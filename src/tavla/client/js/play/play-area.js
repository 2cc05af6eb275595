// A layout with move input and hints wired to its board, for every screen on which one plays.

import { refusalOf } from "../model/refusal.js";
import { retry } from "../model/retry.js";
import { Turn } from "../model/turn.js";
import { refusalText, t } from "../ui/text.js";
import { Hints } from "./hints.js";
import { PlayLayout } from "./layout.js";
import { MoveInput } from "./move-input.js";

/** @import { BoardConfig, Throw } from "../board/state.js" */
/** @import { LayoutOptions, Prompt } from "./layout.js" */
/**
 * What a screen wants shown.
 * @typedef {object} Content
 * @property {Prompt} prompt
 * @property {Child[]} side beside the board
 * @property {Child} [panel] above the status line, unless hints are there
 * @property {boolean} [locked] no checker may be moved; a pending request locks them too
 * @property {BoardConfig} [board] by default the board shows the turn's dice
 */
/**
 * @typedef {object} Callbacks
 * @property {() => void} redraw called after every change; it calls `show`
 * @property {() => void} [onStep] called when a step is made or undone, before the redraw
 * @property {(refusal: Refusal) => void} onRefusal
 */

export class PlayArea extends PlayLayout {
  #requests = 0;
  #analyst;
  #redraw;
  #onStep;
  #onRefusal;

  /** @param {LayoutOptions & Callbacks & {analyst: Analyst}} options */
  constructor({ analyst, redraw, onStep, onRefusal, ...layout }) {
    super(layout);
    this.#analyst = analyst;
    this.#redraw = redraw;
    this.#onStep = onStep;
    this.#onRefusal = onRefusal;
    this.signal = layout.signal;
    this.input = new MoveInput(this.board, analyst, {
      change: () => this.#stepped(),
      refusal: onRefusal,
    });
    this.hints = new Hints(this.input, redraw);
  }

  /** The turn that the player is making. */
  get turn() {
    return this.input.turn;
  }

  /** Whether an `attempt` is under way. */
  get pending() {
    return this.#requests > 0;
  }

  /** @returns {Throw | null} */
  get dice() {
    const { turn } = this;
    return turn && { player: turn.player, faces: turn.dice, spent: turn.spent };
  }

  /** The Undo button, which is enabled while there is a step to take back. @returns {Command} */
  get undoCommand() {
    return { label: t("action.undo"), run: !!this.turn?.path.length && (() => this.input.undo()) };
  }

  /** @param {Turn | null} turn */
  setTurn(turn) {
    this.hints.clear();
    this.input.setTurn(turn);
  }

  /**
   * Start a turn of player 0 that belongs to no table, by asking the analyst for its steps.
   * @param {Sides} sides @param {Situation} situation
   * @param {(turn: Schemas["SituationView"]) => void} [onLoaded] runs before the turn is shown
   */
  loadTurn(sides, situation, onLoaded) {
    this.setTurn(null);
    this.board.set({ sides, slide: 400 });
    return this.attempt(async () => {
      const { signal } = this;
      const loaded = await retry(() => this.#analyst.turn(situation, signal), signal, this.report);
      if (!loaded) return;
      this.setTurn(new Turn(situation, sides, 0, loaded.choices));
      onLoaded?.(loaded);
    });
  }

  /** Show a position in which nothing is to be moved. @param {Sides} sides */
  showSides(sides) {
    this.setTurn(null);
    this.board.set({ sides, slide: 400 });
    this.#redraw();
  }

  /** Go on with a turn from a screen that was closed, with its steps so far. @param {Turn} turn */
  resumeTurn(turn) {
    this.setTurn(turn);
    this.board.set({ sides: turn.sides });
    this.#redraw();
  }

  /**
   * Do something that needs the host. Meanwhile `pending` is true; a refusal gives `undefined`.
   * @template T @param {() => Promise<T>} work
   */
  async attempt(work) {
    this.#requests++;
    this.notify();
    this.#redraw();
    try {
      return await work();
    } catch (error) {
      this.#onRefusal(refusalOf(error));
      return undefined;
    } finally {
      this.#requests--;
      this.#redraw();
    }
  }

  /** @type {ShowRefusal} */
  report = (refusal) => this.notify(refusal && refusalText(refusal));

  /** @param {Content} content */
  show({ prompt, side, panel, locked = false, board }) {
    if (this.signal.aborted) return;
    const { turn, hints } = this;
    const [arrows, otherArrows] = [hints.chosen, hints.own].map(
      (play) => turn && play && { player: turn.player, steps: play.steps },
    );
    this.input.setLocked(locked || this.pending);
    this.board.set({ arrows, otherArrows, dice: this.dice, ...board });
    this.showParts(side, hints.panel ?? panel);
    this.showPrompt(prompt);
  }

  #stepped() {
    this.hints.clear();
    this.notify();
    this.#onStep?.();
    this.#redraw();
  }
}
