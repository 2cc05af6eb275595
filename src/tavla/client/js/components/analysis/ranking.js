// The plays of a roll, best first, with more of them, a deeper look or a rollout on request.

import { questionAbout } from "../../model/decision.js";
import {
  addBasic,
  addFurther,
  alsoDeep,
  listedAs,
  moreCount,
  toRollOut,
} from "../../model/findings.js";
import { refusalOf } from "../../model/refusal.js";
import { retry } from "../../model/retry.js";
import { fill, html } from "../../ui/dom.js";
import { refusalText, t } from "../../ui/text.js";
import { button, iconButton, showCommand } from "../../ui/widgets.js";
import { withTerms } from "../glossary.js";
import { PlayList } from "./play-list.js";

/** @import { Look } from "./play-list.js" */
/** @typedef {import("../../model/findings.js").Findings} Findings */
/**
 * Runs one search, and adds what it finds.
 * @typedef {(findings: Findings, question: Schemas["Turn"], signal: AbortSignal) => Promise<void>} Asking
 */

/** @param {RankedPlay[]} plays @param {number} [games] */
export function howJudged([best, ...others], games) {
  if (games) return t("analysis.rolled_out", { count: games });
  if (best.standard_error !== null) return t("analysis.deep", { count: best.plies });
  const alike = others.every(({ plies }) => plies === best.plies);
  return t(alike ? "review.depth" : "analysis.mixed_depths", { count: best.plies });
}

export class Ranking {
  /** The play that is drawn on the board. @type {RankedPlay | undefined} */
  chosen;
  /** A choice that the player has made survives a new order. @type {string | undefined} */
  picked;
  /** @type {Findings | undefined} */
  findings;
  /** @type {AbortController | undefined} */
  #work;
  /** Her last play, until she chooses another. @type {Step[] | undefined} */
  #scored;
  #list;
  #note = html("small", { role: "status" });
  #progress = html("progress", { "aria-label": t("review.working") });
  // Each button keeps its place and its meaning, whether or not work is under way.
  #deeper = button(t("analysis.deeper"), () => this.#searchFurther(this.#lookDeeper));
  #rollout = button(t("analysis.rollout"), () => this.#searchFurther(this.#rollOut));
  #cancel = iconButton("close", t("action.cancel"), () => this.#stop());
  #more = button("", () => void this.#ask(this.#listMore), "more-plays");
  actions = html("div", { class: "row" }, this.#deeper, this.#rollout, this.#cancel);
  element = html("div", { class: "ranking", hidden: true });
  #signal;
  #analyst;
  #changed;

  /**
   * @param {AbortSignal} signal @param {Analyst} analyst
   * @param {(isPress?: boolean) => void} changed there are new findings, or a play is pressed
   * @param {Look} [look] a `table` also offers more plays
   */
  constructor(signal, analyst, changed, look) {
    this.#list = new PlayList(look);
    if (look?.table) this.#list.footer.append(this.#more);
    fill(this.element, this.#list.element, this.#note, this.#progress, this.actions);
    signal.addEventListener("abort", () => this.#stop());
    this.#signal = signal;
    this.#analyst = analyst;
    this.#changed = changed;
  }

  /** Findings without plays are looked up. @param {Findings} [findings] @param {string} [picked] */
  show(findings, picked) {
    this.findings = findings;
    this.#stop();
    this.picked = picked;
    this.element.hidden = !findings;
    this.#drawPlays();
    this.#list.scrollToBest();
    if (findings && !findings.plays.length) this.#ask(this.#rank, { isNeeded: true });
    if (findings?.fault?.reasons.length === 0) this.#askReasons();
  }

  /**
   * List a play that she has made on the board, and choose it.
   * @param {{steps: Step[], notation: string}} made
   */
  async score({ steps, notation }) {
    const { findings } = this;
    if (!findings) return;
    this.#scored = steps;
    /** @type {Asking} */
    const rank = (findings, question, signal) =>
      this.#analyst.rank({ ...question, play: notation }, signal, (found) =>
        addBasic(findings, found),
      );
    const isListed = !!listedAs(findings, steps);
    if (!isListed) await this.#ask(rank, { isNeeded: true });
    const entry = listedAs(findings, steps);
    if (!entry || findings !== this.findings || steps !== this.#scored) return;
    this.picked = findings.played = entry.play;
    this.#drawPlays();
    this.#list.revealChosen();
    if (isListed) this.#askReasons();
  }

  /** @param {Asking} search */
  #searchFurther(search) {
    this.#list.scrollToBest();
    this.#ask(search);
  }

  /** @type {Asking} */
  #rank = (findings, question, signal) =>
    this.#analyst.rank(question, signal, (found) => {
      addBasic(findings, found);
      this.#drawPlays();
    });

  /** @type {Asking} */
  #listMore = (findings, question, signal) =>
    this.#analyst.more({ ...question, count: moreCount(findings) }, signal, (found) => {
      addBasic(findings, found);
      this.#drawPlays();
    });

  /** @type {Asking} */
  #lookDeeper = (findings, question, signal) =>
    this.#analyst.deep({ ...question, play: alsoDeep(findings, this.picked) }, signal, (found) => {
      addFurther(findings, found);
      this.#drawPlays();
    });

  /** @type {Asking} */
  #rollOut = (findings, question, signal) => {
    const plays = toRollOut(findings, this.picked);
    return this.#analyst.rollout({ ...question, play: findings.played, plays }, signal, (found) => {
      this.#progress.value = found.games / found.of;
      addFurther(findings, found);
      this.#drawPlays();
    });
  };

  /** A kept review has reasons only for a marked play, and a long list only for its first plays. */
  async #askReasons() {
    const { decision, plays = [], basic, further } = this.findings ?? {};
    const [best, ...others] = plays;
    const lacking = others.filter(
      (entry) => !entry.reasons.length && (!basic || entry === this.chosen),
    );
    if (!decision?.roll || !lacking.length) return;
    // The plays that lack them have not been searched further, so neither may their rival be.
    const rival = (further && basic?.find(({ play }) => play === best.play)) || best;
    const judged = [rival, ...lacking].map(({ play, equity, win, win_mars, lose_mars }) => ({
      play,
      equity,
      win,
      win_mars,
      lose_mars,
    }));
    const turn = { ...questionAbout(decision), roll: decision.roll, plays: judged };
    const isCurrent = () => plays === this.findings?.plays;
    try {
      const [, ...found] = await this.#analyst.reasons(turn, this.#signal);
      for (const [n, entry] of lacking.entries()) entry.reasons = found[n];
      if (isCurrent()) this.#list.drawWhy();
    } catch (error) {
      if (isCurrent()) this.#note.textContent = refusalText(refusalOf(error));
    }
  }

  #stop() {
    this.#work?.abort();
    this.#work = undefined;
    this.#drawActions();
  }

  /** @param {Asking} search @param {{isNeeded?: boolean}} [how] a needed one is asked until it is answered */
  async #ask(search, { isNeeded = false } = {}) {
    const findings = this.findings;
    if (!findings?.decision.roll) return;
    this.#work?.abort();
    const work = new AbortController();
    this.#work = work;
    this.#progress.removeAttribute("value");
    this.#drawActions();
    const question = { ...questionAbout(findings.decision), roll: findings.decision.roll };
    const ask = () => search(findings, question, work.signal);
    /** @param {Refusal} [refusal] */
    const report = (refusal) => {
      if (refusal) this.#note.textContent = refusalText(refusal);
    };
    if (isNeeded) await retry(ask, work.signal, report);
    else await ask().catch((error) => report(refusalOf(error)));
    if (this.#work !== work) return;
    this.#stop();
    if (findings.basic) this.#askReasons();
  }

  #drawActions() {
    const working = !!this.#work;
    this.#progress.style.visibility = working ? "" : "hidden";
    this.#cancel.ariaDisabled = String(!working);
    this.#deeper.ariaDisabled = String(working);
    this.#rollout.ariaDisabled = String(working || !this.findings?.plays.length);
    const [count, all] = [this.findings && moreCount(this.findings), this.findings?.choices];
    const label = () => t(count === all ? "analysis.all_plays" : "analysis.more", { count, all });
    showCommand(this.#more, !!count && { label: label(), run: !working && (() => {}) });
  }

  #drawPlays() {
    const { plays = [], games, played, fault, decision } = this.findings ?? {};
    const choose = (/** @type {RankedPlay} */ entry) => {
      [this.chosen, this.picked, this.#scored] = [entry, entry.play, undefined];
      this.#askReasons();
      this.#changed(true);
    };
    const chosen = plays.find(({ play }) => play === this.picked) ?? plays[0];
    this.chosen = chosen;
    this.#list.show(plays, {
      chosen,
      choose,
      away: decision?.away,
      played,
      isExplained: !!fault?.reasons.length,
    });
    fill(this.#note, ...withTerms(plays.length ? howJudged(plays, games) : ""));
    this.#changed();
  }
}
