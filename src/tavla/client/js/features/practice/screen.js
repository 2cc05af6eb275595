// Puzzles, one after another. The host chooses each, and remembers how it went.

import { reasonsText } from "../../components/analysis/reasons.js";
import { practising, questionAbout } from "../../model/decision.js";
import { keptLink } from "../../model/links.js";
import { retry } from "../../model/retry.js";
import { PlayArea } from "../../play/play-area.js";
import { announce, html } from "../../ui/dom.js";
import { scoreText } from "../../ui/match-text.js";
import { decimal, dotted, t } from "../../ui/text.js";
import { pause } from "../../ui/timing.js";
import { commandList, leadsTo, openDialog } from "../../ui/widgets.js";

/** @import { Prompt } from "../../play/layout.js" */

/** Next takes the place of Confirm, and a late second press must not skip the verdict. */
const VERDICT_MILLISECONDS = 600;

export class PracticeScreen {
  /** @type {Schemas["NextView"] | undefined} */
  #round;
  /** The last answer, once the puzzle is solved or shown. @type {Schemas["VerdictView"] | undefined} */
  #verdict;
  /** @type {HTMLElement | undefined} */
  #praise;
  #host;
  #area;
  #deck;

  /**
   * @param {AbortSignal} signal @param {Host} host
   * @param {string} deck @param {PracticeScreen} [before] a closed screen to go on from
   */
  constructor(signal, host, deck, before) {
    this.#host = host;
    this.#area = new PlayArea({
      signal,
      kind: "practice",
      analyst: host.analyst,
      alwaysNumbered: true,
      openMenu: () => openDialog(this.#title, commandList([this.#back])),
      redraw: () => this.#draw(),
      onRefusal: (refusal) => this.#refused(refusal),
    });
    this.element = this.#area.element;
    this.#deck = deck;
    const turn = before ? before.#area.turn : null;
    if (!(before && turn)) {
      this.#load();
      return;
    }
    this.#round = before.#round;
    this.#area.resumeTurn(turn);
    if (before.#verdict) this.#conclude(before.#verdict);
  }

  /** @param {AbortSignal} signal */
  reopen(signal) {
    return new PracticeScreen(signal, this.#host, this.#deck, this);
  }

  get #title() {
    const [sort, detail] = this.#deck.split("-");
    if (sort === "review") return t("practice.theirs");
    return t(detail ? `${sort}.${detail}` : `practice.${sort}`);
  }

  /** @returns {Command} */
  get #back() {
    const [sort, id] = this.#deck.split("-");
    return sort === "review" && this.#round
      ? leadsTo(t("practice.back"), keptLink(id))
      : leadsTo(t("practice.to_study"), "#/review");
  }

  /** @param {Refusal} refusal */
  async #refused(refusal) {
    if (refusal.code === "unknown_puzzle") await this.#load();
    else this.#area.report(refusal);
  }

  /** @param {boolean} again begin another round first */
  async #load(again = false) {
    const area = this.#area;
    const { practice } = this.#host;
    const next = async () => {
      if (again) await practice.again(practising(this.#deck), area.signal);
      return practice.next(practising(this.#deck), area.signal);
    };
    const round = await area.attempt(() => retry(next, area.signal, area.report));
    if (area.signal.aborted) return;
    this.#round = round;
    this.#verdict = this.#praise = undefined;
    if (!round?.puzzle) {
      area.setTurn(null);
      return this.#draw();
    }
    const { decision } = round.puzzle;
    const { position, hit_and_run } = questionAbout(decision);
    await area.loadTurn(decision.sides, { position, roll: decision.roll, hit_and_run });
  }

  /** @param {string | null} play without one, the solution is shown */
  #answer(play) {
    const area = this.#area;
    const round = this.#round;
    const puzzle = round?.puzzle;
    if (!puzzle) return undefined;
    const answer = { ...practising(this.#deck), puzzle: puzzle.id, play };
    return area.attempt(async () => {
      const verdict = await this.#host.practice.answer(answer);
      const { plays, played, is_right, reasons } = verdict;
      if (!puzzle.is_open) {
        round.results.push(is_right);
        round.left--;
        puzzle.is_open = true;
      }
      if (played === null || is_right) {
        this.#conclude(verdict);
        return pause(0, VERDICT_MILLISECONDS);
      }
      area.input.restart();
      const objection = { played: plays[played], best: plays[0], facts: reasons };
      return area.hints.showObjection(objection, undefined, puzzle.decision.away);
    });
  }

  /** @param {Schemas["VerdictView"]} verdict */
  #conclude(verdict) {
    const { plays, played, original } = verdict;
    this.#verdict = verdict;
    const best = { play: plays[0].play };
    const loss = decimal(plays[0].equity - plays[played ?? 0].equity);
    const key = played === null ? "solution" : played ? "good" : "best";
    const story = original
      ? [t("practice.original", { play: original.play }), reasonsText(original.reasons)]
      : [];
    const headline = html("strong", {}, t(`practice.${key}`, { loss, ...best }));
    const panel = html(
      "div",
      { class: "objection" },
      html("p", {}, headline, ` ${story.join(" ")}`),
    );
    announce(panel.textContent ?? "");
    if (played === null) return this.#area.hints.showPlay(plays[0], panel);
    this.#praise = panel;
    return this.#draw();
  }

  #draw() {
    const round = this.#round;
    this.#area.show({
      prompt: round?.puzzle ? this.#puzzlePrompt(round, round.puzzle) : this.#resultPrompt(),
      side: [html("h2", {}, this.#title), round && this.#contents(round)],
      panel: this.#praise,
      locked: !!this.#praise,
    });
  }

  /** @param {Schemas["NextView"]} round */
  #contents({ results, left, puzzle }) {
    const current = puzzle ? results.length - +puzzle.is_open : -1;
    const items = Array.from({ length: results.length + left }, (_, index) => {
      const result = index in results ? (results[index] ? "right" : "wrong") : "";
      const sign = result && (results[index] ? "✓" : "✗");
      return html("li", { class: result, "aria-current": index === current && "step" }, sign);
    });
    return html("ol", { class: "round", "aria-hidden": "true" }, ...items);
  }

  /** @param {Schemas["NextView"]} round @param {Schemas["PuzzleView"]} puzzle @returns {Prompt} */
  #puzzlePrompt({ results, left }, { decision, after, is_open }) {
    const { turn, pending, input, undoCommand } = this.#area;
    const open = pending || this.#praise ? null : turn;
    const check = !!open?.complete && (() => this.#answer(open.notation));
    const swap = open && (() => input.swapDice());
    const onward = this.#praise || (this.#verdict && !turn?.path.length);
    const terms = [
      scoreText(decision),
      decision.is_cube_live && t("files.cube_left_out"),
      decision.hit_and_run && t("setup.hit_and_run"),
    ];
    const task = after
      ? t("practice.reply", { roll: after.roll.join("-"), play: after.play })
      : `${t("practice.task")} (${dotted(terms)})`;
    return {
      headline: `${results.length + +!is_open}/${results.length + left} · ${decision.roll.join("-")}`,
      detail: task,
      primary: onward
        ? { label: t("learn.next"), run: !pending && (() => this.#load()) }
        : { label: t("action.confirm"), run: check },
      undo: { ...undoCommand, run: open && undoCommand.run },
      aid: { label: t("tutor.show"), run: open && (() => this.#answer(null)) },
      onDice: check || swap,
      swap,
    };
  }

  /** @returns {Prompt} */
  #resultPrompt() {
    const { results, more } = this.#round ?? {};
    if (!results) return { headline: this.#title, primary: this.#back };
    const isReview = this.#deck.startsWith("review");
    const count = results.filter(Boolean).length;
    const nothing = t(isReview ? "practice.none_confirmed" : "practice.nothing_due");
    const again = {
      label: t(isReview ? "practice.again" : "practice.more"),
      run: !this.#area.pending && (() => this.#load(true)),
    };
    return {
      headline: results.length ? t("practice.done", { count, total: results.length }) : nothing,
      detail: count < results.length ? t("practice.comes_back") : undefined,
      final: true,
      primary: this.#back,
      aid: more ? again : undefined,
    };
  }
}
