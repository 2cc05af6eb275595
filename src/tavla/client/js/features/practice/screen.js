// A player's mistakes in a review, replayed as puzzles.

import { decisionAt, studyRequest } from "../../model/decision.js";
import { Turn } from "../../model/turn.js";
import { refusalOf, request, stream } from "../../net/http.js";
import { Hints } from "../../play/hints.js";
import { PlayLayout } from "../../play/layout.js";
import { MoveInput } from "../../play/move-input.js";
import { announce, fill, html } from "../../ui/dom.js";
import { scoreText } from "../../ui/match-text.js";
import { decimal, refusalText, t } from "../../ui/text.js";
import { commandList, openDialog } from "../../ui/widgets.js";

export class PracticeScreen {
  layout = new PlayLayout("practice", () =>
    openDialog(t("practice.title"), commandList([this.#back])),
  );
  element = this.layout.element;
  #input = new MoveInput(this.layout.board, {
    change: () => {
      this.layout.notify();
      this.#hints.clear();
      this.#draw();
    },
    refusal: (refusal) => this.layout.notify(refusalText(refusal)),
  });
  #hints = new Hints(this.#input, () => this.#draw());
  #number = 0;
  /** What was said of a play that solves this puzzle. */
  #praise = "";
  /** For each puzzle, whether its first try was right. @type {boolean[]} */
  #results = [];
  #shown = false;
  #checking = false;
  #leaving = new AbortController();
  #puzzles;
  #back;

  /** @param {{game: ReviewedGame, turn: ReviewedTurn}[]} puzzles @param {string} reviewAddress */
  constructor(puzzles, reviewAddress) {
    this.#puzzles = puzzles;
    this.#back = {
      label: t("practice.back"),
      run: () => location.assign(reviewAddress),
    };
    this.#begin(0);
  }

  close() {
    this.#leaving.abort();
    this.layout.close();
  }

  get #decision() {
    const { game, turn } = this.#puzzles[this.#number];
    return decisionAt(game, turn);
  }

  /** @param {number} number */
  async #begin(number) {
    this.#number = number;
    this.#praise = "";
    this.#shown = false;
    this.#input.hold(null, true);
    this.#hints.clear();
    this.layout.notify();
    this.#draw();
    if (!this.#puzzles[number]) return;
    const { sides, roll } = this.#puzzles[number].turn;
    const { position, hit_and_run } = studyRequest(this.#decision);
    const situation = { position, roll, hit_and_run };
    this.layout.board.set({ sides, slide: 400 });
    await this.#attempt(async () => {
      const { choices } = await request("POST", "api/rules/turn", situation);
      this.#input.hold(new Turn(situation, sides, 0, choices), false);
    });
  }

  /** @param {() => Promise<void>} work */
  async #attempt(work) {
    this.#checking = true;
    this.#draw();
    await work().catch((error) => this.layout.notify(refusalText(refusalOf(error))));
    this.#checking = false;
    this.#draw();
  }

  /** Any play that would not be marked is a solution. @param {Turn} turn */
  #check(turn) {
    const original = this.#puzzles[this.#number].turn;
    const question = { ...studyRequest(this.#decision), roll: original.roll, play: turn.notation };
    /** @param {{plays: RankedPlay[], played: number, mark: Mark | null}} answer */
    const judge = ({ plays, played, mark }) => {
      const loss = decimal(plays[0].equity - plays[played].equity);
      this.#results[this.#number] ??= !mark;
      if (mark) {
        this.#input.hold(turn, false);
        this.#input.undo(turn.path.length);
        return this.layout.notify(t("practice.wrong", { loss }));
      }
      this.#praise = played
        ? t("practice.good", { loss, play: plays[0].play })
        : t("practice.best", { play: original.plays[original.played].play });
      announce(this.#praise);
    };
    return this.#attempt(() => stream("api/study/rank", question, this.#leaving.signal, judge));
  }

  #showSolution() {
    this.#results[this.#number] ??= false;
    this.#shown = true;
    this.#hints.showHints(this.#puzzles[this.#number].turn.plays);
  }

  #draw() {
    const { layout } = this;
    const { turn } = this.#input;
    const { chosen, panel } = this.#hints;
    this.#input.hold(turn, this.#checking || !!this.#praise);
    layout.board.set({ arrows: chosen && { player: 0, steps: chosen.steps } });
    layout.board.set({ dice: turn && { player: 0, faces: turn.dice, spent: turn.spent } });
    layout.showPanel(panel);
    fill(layout.side, this.#contents());
    layout.show(this.#puzzles[this.#number] ? this.#prompt(turn) : this.#ending());
  }

  #contents() {
    const items = this.#puzzles.map(({ game, turn }, index) => {
      const label = `${t("match.game", { number: game.number })} · ${turn.roll.join("-")}`;
      const sign = index in this.#results && html("span", {}, this.#results[index] ? "✓" : "✗");
      return html(
        "li",
        {},
        html("a", { "aria-current": index === this.#number && "step" }, label, sign),
      );
    });
    return html("ol", { class: "contents", tabindex: 0 }, ...items);
  }

  /** @param {Turn | null} turn @returns {import("../../play/layout.js").Prompt} */
  #prompt(turn) {
    const open = this.#checking || this.#praise ? null : turn;
    const check = !!open?.complete && (() => this.#check(open));
    const swap = open && (() => this.#input.swapDice());
    const onward = this.#praise || (this.#shown && !turn?.path.length);
    return {
      headline: `${this.#number + 1}/${this.#puzzles.length} · ${this.#decision.roll?.join("-")}`,
      detail: this.#praise || `${t("practice.task")} (${scoreText(this.#decision)})`,
      primary: onward
        ? { label: t("learn.next"), run: () => this.#begin(this.#number + 1) }
        : { label: t("action.confirm"), run: check },
      undo: {
        label: t("action.undo"),
        run: !!open?.path.length && (() => this.#input.undo()),
      },
      aid: { label: t("tutor.show"), run: open && (() => this.#showSolution()) },
      onDice: check || swap,
      swap,
    };
  }

  #ending() {
    const count = this.#results.filter(Boolean).length;
    const headline = t("practice.done", { count, total: this.#puzzles.length });
    return { headline, final: true, primary: this.#back };
  }
}
