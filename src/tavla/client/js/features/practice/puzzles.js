// A round of puzzles on a board: asks each, has it judged, and shows the verdict. Lessons, daily
// practice and the drill all use it. The host chooses each puzzle, and remembers how it went.

import { practising, questionAbout } from "../../model/decision.js";
import { retry } from "../../model/retry.js";
import { announce } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { pause } from "../../ui/timing.js";
import { CountButtons } from "./count-buttons.js";
import { heading, roundMarks } from "./heading.js";
import { ideaLink, outcomeOf, spoken, taskWords, verdictWords } from "./words.js";

/** @import { BoardConfig } from "../../board/state.js" */
/** @import { Turn } from "../../model/turn.js" */
/** @import { Prompt } from "../../play/layout.js" */
/** @import { PlayArea } from "../../play/play-area.js" */
/** @import { Puzzle, Verdict } from "./words.js" */

/** With `startsOver`, a round that is over is followed by another. @typedef {{startsOver?: boolean}} Loading */

/** Another button takes the place of Confirm, and a late second press must not skip the verdict. */
const VERDICT_MILLISECONDS = 600;
const PLAYS_COMPARED = 3;

/** Clears what an earlier puzzle or slide has drawn on the board. @type {BoardConfig} */
export const NO_MARKS = { marked: [], arrows: null, otherArrows: null, lastPlay: null };

export class Puzzles {
  /** @type {Schemas["NextView"] | undefined} */
  round;
  /** On her last answer. A wrong one's gives way to the task when she tries again. @type {Verdict | undefined} */
  #verdict;
  /** @type {Turn | null} */
  #turn = null;
  /** The counts that were wrong. @type {number[]} */
  #refuted = [];
  #buttons = new CountButtons((count) => this.#answer({ count }));
  #area;
  #practice;
  #deck;

  /**
   * @param {PlayArea} area @param {Practice} practice @param {string} deck
   * @param {Puzzles} [before] those of a closed screen, which `resume` goes on with
   */
  constructor(area, practice, deck, before) {
    this.#area = area;
    this.#practice = practice;
    this.#deck = deck;
    if (!before) return;
    this.round = before.round;
    this.#verdict = before.#verdict;
    this.#turn = before.#turn;
    this.#refuted = before.#refuted;
  }

  get #outcome() {
    return this.#verdict && outcomeOf(this.#verdict);
  }

  /** Put the puzzle back on the board as it was, or else load it. @param {Loading} [loading] */
  async resume(loading) {
    const puzzle = this.round?.puzzle;
    if (puzzle && this.#turn) this.#area.resumeTurn(this.#turn);
    else if (puzzle && "choices" in puzzle) this.#area.showSides(puzzle.sides);
    else {
      this.round = undefined;
      await this.load(loading);
    }
  }

  /** @param {Loading} [loading] */
  async load({ startsOver } = {}) {
    const [area, practice] = [this.#area, this.#practice];
    const next = async () => {
      const round = await practice.next(practising(this.#deck), area.signal);
      if (round.puzzle || !startsOver) return round;
      await practice.again(practising(this.#deck), area.signal);
      return practice.next(practising(this.#deck), area.signal);
    };
    await area.attempt(async () => {
      const round = await retry(next, area.signal, area.report);
      if (area.signal.aborted) return;
      [this.round, this.#verdict, this.#turn, this.#refuted] = [round, undefined, null, []];
      area.setTurn(null);
      if (round?.puzzle) await this.#ask(round, round.puzzle);
    });
  }

  /** @param {Refusal} refusal */
  async refused(refusal) {
    if (refusal.code === "unknown_puzzle") await this.load();
    else this.#area.report(refusal);
  }

  /**
   * @param {string} title @param {() => Prompt} result for when there is no puzzle
   * @param {Command} [idea] shows the lesson's slides. Without it, a wrong answer links to them.
   */
  draw(title, result, idea) {
    if (this.#outcome === "wrong" && this.#turn?.path.length) this.#verdict = undefined;
    const [area, round, verdict] = [this.#area, this.round, this.#verdict];
    const puzzle = round?.puzzle;
    const outcome = this.#outcome;
    area.element.dataset.outcome = outcome ?? "";
    if (!puzzle) {
      const side = [heading(title), round && roundMarks(round)];
      return area.show({ prompt: result(), side, board: NO_MARKS });
    }
    const isCounting = "choices" in puzzle && (!outcome || outcome === "wrong");
    const words = verdict ? verdictWords(puzzle, verdict) : taskWords(round, puzzle);
    if (outcome === "wrong" && !idea) words.detail.push(" ", ideaLink(puzzle));
    const { sides } = area.board.state;
    return area.show({
      prompt: { ...words, ...this.#commands(idea) },
      side: [heading(title, sides, { hidesPips: isCounting }), roundMarks(round)],
      panel: isCounting && this.#buttons.offer(puzzle.choices, this.#refuted, area.pending),
      locked: outcome === "right",
      board: {
        ...NO_MARKS,
        ...("choices" in puzzle ? { marked: puzzle.marked } : this.#playMarks()),
      },
    });
  }

  /** @param {Schemas["NextView"]} round @param {Puzzle} puzzle */
  async #ask(round, puzzle) {
    const area = this.#area;
    announce(spoken(taskWords(round, puzzle)));
    if ("choices" in puzzle) {
      area.showSides(puzzle.sides);
      return this.#buttons.takeFocus();
    }
    const { sides, roll } = puzzle.decision;
    const { position, hit_and_run } = questionAbout(puzzle.decision);
    return area.loadTurn(sides, { position, roll, hit_and_run }, () => {
      this.#turn = area.turn;
    });
  }

  /** @param {{play?: string, count?: number}} given with neither, the solution is shown */
  async #answer(given) {
    const [area, round] = [this.#area, this.round];
    const puzzle = round?.puzzle;
    if (!puzzle) return;
    const answer = { ...practising(this.#deck), puzzle: puzzle.id, ...given };
    const isJudged = await area.attempt(async () => {
      const verdict = await this.#practice.answer(answer);
      if (!puzzle.is_open) {
        round.results.push(verdict.is_right);
        round.left--;
        puzzle.is_open = true;
      }
      this.#verdict = verdict;
      if (given.count !== undefined) this.#refuted.push(given.count);
      if (!verdict.is_right) area.input.restart();
      if (!area.signal.aborted) announce(spoken(verdictWords(puzzle, verdict)));
      return true;
    });
    if (isJudged) await area.attempt(() => pause(0, VERDICT_MILLISECONDS));
  }

  async #tryAgain() {
    this.#verdict = undefined;
    await this.resume();
    this.#buttons.takeFocus();
  }

  /** Her right play's traces, or until she moves again the arrows of her wrong one or the best. */
  #playMarks() {
    const verdict = this.#verdict;
    if (!verdict || "count" in verdict) return {};
    const { steps } = this.#area.hints.chosen ?? verdict.plays[verdict.played ?? 0];
    const play = { player: 0, steps };
    if (this.#turn?.path.length) return verdict.is_right ? { lastPlay: play } : {};
    return outcomeOf(verdict) === "wrong" ? { otherArrows: play } : { arrows: play };
  }

  /** She may play a solution that she was shown, or go on. @param {Command} [idea] */
  #commands(idea) {
    const { turn, pending, input, undoCommand } = this.#area;
    const outcome = this.#outcome;
    const isOpen = !pending && outcome !== "right";
    const hasMoved = outcome !== "right" && !!turn?.path.length;
    const isDone = outcome === "right" || (outcome === "shown" && !hasMoved);
    const check = isOpen && !!turn?.complete && (() => this.#answer({ play: turn.notation }));
    const swap = isOpen && (() => input.swapDice());
    const isCount = !!this.round?.puzzle && "choices" in this.round.puzzle;
    const next = { label: t("learn.next"), run: isDone && !pending && (() => this.load()) };
    const again = { label: t("tutor.try_again"), run: !pending && (() => this.#tryAgain()) };
    const confirm = { label: t("action.confirm"), run: check };
    const show = { label: t("tutor.show"), run: isOpen && !isDone && (() => this.#answer({})) };
    const undo = isCount ? undefined : { ...undoCommand, run: isOpen && undoCommand.run };
    return {
      primary: outcome === "wrong" ? again : isDone || isCount ? next : confirm,
      undo: idea && !hasMoved ? idea : undo,
      aid: (isDone && this.#compareCommand()) || show,
      onDice: check || swap,
      swap,
    };
  }

  /** Lists the plays with the reasons against each, or puts that list away. @returns {Optional<Command>} */
  #compareCommand() {
    const [{ hints, pending }, verdict, puzzle] = [this.#area, this.#verdict, this.round?.puzzle];
    if (!(verdict && "plays" in verdict && puzzle && "decision" in puzzle)) return undefined;
    if (hints.panel) return { label: t("action.close"), run: () => hints.dismiss() };
    // A stored rollout's error is far below what makes an answer wrong, and only takes room.
    const plays = verdict.plays
      .slice(0, PLAYS_COMPARED)
      .map((one) => ({ ...one, standard_error: null }));
    const compare = () => hints.showHints(plays, puzzle.decision.away);
    return { label: t("practice.compare"), run: !pending && plays.length > 1 && compare };
  }
}
