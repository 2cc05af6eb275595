// A player's mistakes in a review, replayed as puzzles.

import { decisionAt, studyRequest } from "../../model/decision.js";
import { stream } from "../../net/http.js";
import { PlayArea } from "../../play/play-area.js";
import { announce, html } from "../../ui/dom.js";
import { scoreText } from "../../ui/match-text.js";
import { decimal, t } from "../../ui/text.js";
import { pause } from "../../ui/timing.js";
import { commandList, openDialog } from "../../ui/widgets.js";

/** @import { Turn } from "../../model/turn.js" */
/** @import { Prompt } from "../../play/layout.js" */

/** Next takes the place of Confirm, and a late second press must not skip the verdict. */
const VERDICT_MILLISECONDS = 600;

export class PracticeScreen {
  #area = new PlayArea({
    kind: "practice",
    openMenu: () => openDialog(t("practice.title"), commandList([this.#back])),
    redraw: () => this.#draw(),
  });
  element = this.#area.element;
  #index = 0;
  /** Gives the message for a right answer, once this puzzle is solved. @type {(() => string) | null} */
  #praise = null;
  /** For each puzzle, whether its first try was right. @type {boolean[]} */
  #results = [];
  #solutionShown = false;
  #puzzles;
  #reviewAddress;
  #back = { label: t("practice.back"), run: () => location.assign(this.#reviewAddress) };

  /**
   * @param {{game: ReviewedGame, turn: ReviewedTurn}[]} puzzles @param {string} reviewAddress
   * @param {PracticeScreen} [before] a closed screen to go on from
   */
  constructor(puzzles, reviewAddress, before) {
    this.#puzzles = puzzles;
    this.#reviewAddress = reviewAddress;
    if (before) this.#resume(before);
    else this.#begin(0);
  }

  close() {
    this.#area.close();
  }

  reopen() {
    return new PracticeScreen(this.#puzzles, this.#reviewAddress, this);
  }

  /** @param {PracticeScreen} before */
  #resume(before) {
    const { turn, hints, board } = before.#area;
    this.#results = before.#results;
    this.#area.board.set({ sides: board.state.sides });
    if (!turn) return this.#begin(before.#index);
    this.#index = before.#index;
    this.#praise = before.#praise;
    this.#solutionShown = before.#solutionShown;
    this.#area.resumeTurn(turn);
    if (hints.chosen) this.#showSolution();
  }

  get #decision() {
    const { game, turn } = this.#puzzles[this.#index];
    return decisionAt(game, turn);
  }

  /** @param {number} index one past the last puzzle shows the result */
  #begin(index) {
    this.#index = index;
    this.#praise = null;
    this.#solutionShown = false;
    if (index === this.#puzzles.length) {
      this.#area.setTurn(null);
      this.#area.notify();
      return this.#draw();
    }
    const { sides, roll } = this.#puzzles[index].turn;
    const { position, hit_and_run } = studyRequest(this.#decision);
    this.#area.loadTurn(sides, { position, roll, hit_and_run });
  }

  /** Any play that a review would not mark is a solution. @param {Turn} turn */
  #check(turn) {
    const area = this.#area;
    const original = this.#puzzles[this.#index].turn;
    const body = { ...studyRequest(this.#decision), roll: original.roll, play: turn.notation };
    /** @param {Schemas["RankingView"]} answer `played` is there because the question has a play */
    const judge = ({ plays, played = 0, mark }) => {
      const loss = plays[0].equity - plays[played].equity;
      this.#results[this.#index] ??= !mark;
      if (mark) {
        area.input.restart();
        return area.notify(t("practice.wrong", { loss: decimal(loss) }));
      }
      this.#praise = () =>
        played
          ? t("practice.good", { loss: decimal(loss), play: plays[0].play })
          : t("practice.best", { play: original.play });
      announce(this.#praise());
      this.#draw();
    };
    return area.attempt(async () => {
      await stream("POST /api/study/rank", { body, signal: area.signal }, judge);
      if (this.#praise) await pause(0, VERDICT_MILLISECONDS);
    });
  }

  #showSolution() {
    this.#results[this.#index] ??= false;
    this.#solutionShown = true;
    this.#area.hints.showHints(this.#puzzles[this.#index].turn.candidates, this.#decision.away);
  }

  #draw() {
    this.#area.show({
      prompt: this.#puzzles[this.#index] ? this.#puzzlePrompt() : this.#resultPrompt(),
      side: [this.#contents()],
      locked: !!this.#praise,
    });
  }

  #contents() {
    const items = this.#puzzles.map(({ game, turn }, index) => {
      const label = `${t("match.game", { number: game.number })} · ${turn.roll.join("-")}`;
      const sign = index in this.#results && html("span", {}, this.#results[index] ? "✓" : "✗");
      return html(
        "li",
        {},
        html("a", { "aria-current": index === this.#index && "step" }, label, sign),
      );
    });
    return html("ol", { class: "contents", tabindex: 0 }, ...items);
  }

  /** @returns {Prompt} */
  #puzzlePrompt() {
    const { turn, pending, input, undoCommand } = this.#area;
    const open = pending || this.#praise ? null : turn;
    const check = !!open?.complete && (() => this.#check(open));
    const swap = open && (() => input.swapDice());
    const onward = this.#praise || (this.#solutionShown && !turn?.path.length);
    return {
      headline: `${this.#index + 1}/${this.#puzzles.length} · ${this.#decision.roll?.join("-")}`,
      detail: this.#praise?.() ?? `${t("practice.task")} (${scoreText(this.#decision)})`,
      primary: onward
        ? { label: t("learn.next"), run: !pending && (() => this.#begin(this.#index + 1)) }
        : { label: t("action.confirm"), run: check },
      undo: { ...undoCommand, run: open && undoCommand.run },
      aid: { label: t("tutor.show"), run: open && (() => this.#showSolution()) },
      onDice: check || swap,
      swap,
    };
  }

  /** @returns {Prompt} */
  #resultPrompt() {
    const count = this.#results.filter(Boolean).length;
    const headline = t("practice.done", { count, total: this.#puzzles.length });
    return { headline, final: true, primary: this.#back };
  }
}
