// The editor's board, on which checkers are either set up or played by the rules.

import { createBoard } from "../../components/create-board.js";
import { questionAbout } from "../../model/decision.js";
import { isAllOff } from "../../model/position.js";
import { renewal } from "../../model/renewal.js";
import { retry } from "../../model/retry.js";
import { Turn } from "../../model/turn.js";
import { MoveInput } from "../../play/move-input.js";
import { t } from "../../ui/text.js";
import { EditInput } from "./edit-input.js";

/** @import { BoardConfig } from "../../board/state.js" */
/** @import { Notice } from "../../components/page/notice.js" */
/** @import { Stop } from "./line.js" */
/**
 * @typedef {object} Callbacks
 * @property {(sides: Sides) => void} setUp with the mover's checkers first
 * @property {() => void} stepped a step of her own play was made or taken back
 * @property {() => void} release the board was tapped while it showed something else
 */

/** Convert between the mover first and the side below first, either way. @param {Sides} sides */
const turnedFor = (sides, mover = 0) => (mover ? sides.toReversed() : sides);

export class EditorBoard {
  /** @type {Stop | undefined} */
  #stop;
  #isSettingUp = false;
  #board;
  #moves;
  #analyst;
  #notice;
  #on;
  #askAnew;

  /** @param {AbortSignal} signal @param {Analyst} analyst @param {Notice} notice @param {Callbacks} on */
  constructor(signal, analyst, notice, on) {
    this.#board = createBoard(signal, { alwaysNumbered: true, alwaysLying: true });
    this.#moves = new MoveInput(this.#board, analyst, {
      change: on.stepped,
      refusal: notice.report,
    });
    this.tools = new EditInput(this.#board, {
      change: (sides) => on.setUp(turnedFor(sides, this.#stop?.decision.mover)),
      full: () => notice.show(t("editor.full")),
    });
    this.element = this.#board.element;
    this.#analyst = analyst;
    this.#notice = notice;
    this.#on = on;
    this.#askAnew = renewal(signal);
  }

  /** Her own play, from its first step on. */
  get made() {
    const { turn } = this.#moves;
    return turn?.path.length ? turn : undefined;
  }

  undoStep() {
    this.#moves.undo();
  }

  /** Take her own play back, without telling. */
  dropPlay() {
    this.#moves.turn?.path.splice(0);
  }

  /** Change to a position or a mode; `draw` follows. @param {Stop} stop @param {boolean} isSettingUp */
  show(stop, isSettingUp) {
    [this.#stop, this.#isSettingUp] = [stop, isSettingUp];
    this.#moves.setTurn(null);
    const signal = this.#askAnew();
    const { sides, roll, hit_and_run, mover = 0 } = stop.decision;
    if (isSettingUp || !roll || sides.some(isAllOff)) return;
    const situation = { position: questionAbout(stop.decision).position, roll, hit_and_run };
    const ask = () => this.#analyst.turn(situation, signal);
    retry(ask, signal, this.#notice.report).then((found) => {
      if (!found) return;
      this.#moves.setTurn(new Turn(situation, turnedFor(sides, mover), mover, found.choices));
      this.#moves.setLocked(this.#board.state.input !== this.#moves);
    });
  }

  /** @param {RankedPlay} [chosen] @param {BoardConfig} [instead] a reply from the map of rolls */
  draw(chosen, instead) {
    if (!this.#stop) return;
    const { decision, after } = this.#stop;
    const { roll, mover: player = 0 } = decision;
    const { made } = this;
    const { turn } = this.#moves;
    const sides = made?.sides ?? turnedFor(decision.sides, player);
    const arrival = after && !roll ? { player: 1 - player, steps: after.steps } : null;
    const input = instead
      ? { tap: this.#on.release }
      : this.#isSettingUp
        ? this.tools
        : this.#moves;
    /** @type {BoardConfig} */
    const config = {
      sides,
      dice: roll && {
        player,
        faces: turn?.path.length ? turn.dice : this.#faces(roll),
        spent: turn?.spent,
      },
      numbering: player,
      arrows: chosen && !made ? { player, steps: chosen.steps } : null,
      otherArrows: null,
      lastPlay: instead ? null : made ? { player, steps: made.steps } : arrival,
      input,
      onDice: input === this.#moves && roll ? () => this.#pressDice() : null,
      ...instead,
    };
    // Setting `sides` ends a drag, which findings that come meanwhile must not do.
    if (String(config.sides) === String(this.#board.state.sides)) delete config.sides;
    this.#moves.setLocked(input !== this.#moves);
    this.#board.set(config);
  }

  /** In the order in which taps use them. @param {Pair} roll */
  #faces(roll) {
    return this.#moves.turn?.dice.slice(0, 2) ?? roll;
  }

  #pressDice() {
    if (this.made) this.#moves.restart();
    else this.#moves.swapDice();
  }
}
