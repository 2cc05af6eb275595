// The plays of a roll, best first, with a deeper look or a rollout on request.

import { questionAbout } from "../../model/decision.js";
import { refusalOf } from "../../model/refusal.js";
import { retry } from "../../model/retry.js";
import { fill, html } from "../../ui/dom.js";
import { refusalText, t } from "../../ui/text.js";
import { button, iconButton } from "../../ui/widgets.js";
import { withTerms } from "../glossary.js";
import { PlayList } from "./play-list.js";

/**
 * What is known about a decision so far.
 * @typedef {object} Findings
 * @property {Decision} decision
 * @property {RankedPlay[]} plays the best first
 * @property {string} [played]
 * @property {Schemas["FaultView"] | null} [fault] of the play that was made, against that best one
 * @property {number} [games]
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
  /** A choice that the player has made survives a new order. @type {RankedPlay | undefined} */
  #picked;
  /** @type {Findings | undefined} */
  findings;
  /** @type {AbortController | undefined} */
  #work;
  #list;
  #note = html("small", { role: "status" });
  #progress = html("progress", { "aria-label": t("review.working") });
  // Each button keeps its place and its meaning, whether or not work is under way.
  #deeper = button(t("analysis.deeper"), () => void this.#ask("deep"));
  #rollout = button(t("analysis.rollout"), () => void this.#ask("rollout"));
  #cancel = iconButton("close", t("action.cancel"), () => this.#stop());
  actions = html("div", { class: "row" }, this.#deeper, this.#rollout, this.#cancel);
  element = html("div", { class: "ranking", hidden: true });
  #signal;
  #analyst;
  #changed;

  /**
   * @param {AbortSignal} signal @param {Analyst} analyst
   * @param {() => void} changed there are new findings, or another play is chosen
   * @param {{compact?: boolean}} [look] as for `PlayList`
   */
  constructor(signal, analyst, changed, look) {
    this.#list = new PlayList(look);
    fill(this.element, this.#list.element, this.#note, this.#progress, this.actions);
    signal.addEventListener("abort", () => this.#stop());
    this.#signal = signal;
    this.#analyst = analyst;
    this.#changed = changed;
  }

  /** Findings without plays are looked up. @param {Findings} [findings] */
  show(findings) {
    this.findings = findings;
    this.#stop();
    this.#picked = undefined;
    this.element.hidden = !findings;
    this.#drawPlays();
    if (findings && !findings.plays.length) this.#ask("rank");
    if (findings?.fault?.reasons.length === 0) this.#askReasons();
  }

  /** A kept review has reasons only for a marked play, and an old one not for each of those. */
  async #askReasons() {
    const { decision, plays = [] } = this.findings ?? {};
    if (!decision?.roll || plays.slice(1).every(({ reasons }) => reasons.length)) return;
    const judged = plays.map(({ play, equity, win, win_mars, lose_mars }) => ({
      play,
      equity,
      win,
      win_mars,
      lose_mars,
    }));
    const turn = { ...questionAbout(decision), roll: decision.roll, plays: judged };
    const isCurrent = () => plays === this.findings?.plays;
    try {
      const found = await this.#analyst.reasons(turn, this.#signal);
      for (const [n, entry] of plays.entries()) entry.reasons = found[n];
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

  /** @param {"rank" | "deep" | "rollout"} search */
  async #ask(search) {
    const findings = this.findings;
    if (!findings?.decision.roll) return;
    const work = new AbortController();
    this.#work = work;
    this.#progress.removeAttribute("value");
    this.#drawActions();
    const { decision, played: play, plays } = findings;
    const question = { ...questionAbout(decision), roll: findings.decision.roll, play };
    const { signal } = work;
    /** @param {Schemas["RankingView"] & Partial<Schemas["RolloutView"]>} found */
    const show = ({ games = 0, of, ...found }) => {
      if (of) this.#progress.value = games / of;
      Object.assign(findings, found, { games });
      this.#drawPlays();
    };
    const ask = () =>
      search === "rollout"
        ? this.#analyst.rollout({ ...question, plays: plays.map((one) => one.play) }, signal, show)
        : this.#analyst[search](question, signal, show);
    /** @param {Refusal} [refusal] */
    const report = (refusal) => {
      if (refusal) this.#note.textContent = refusalText(refusal);
    };
    if (search === "rank") await retry(ask, signal, report);
    else await ask().catch((error) => report(refusalOf(error)));
    if (this.#work === work) this.#stop();
  }

  #drawActions() {
    const working = !!this.#work;
    this.#progress.style.visibility = working ? "" : "hidden";
    this.#cancel.ariaDisabled = String(!working);
    this.#deeper.ariaDisabled = String(working);
    this.#rollout.ariaDisabled = String(working || !this.findings?.plays.length);
  }

  #drawPlays() {
    const { plays = [], games, played, fault, decision } = this.findings ?? {};
    const choose = (/** @type {RankedPlay} */ entry) => {
      this.chosen = this.#picked = entry;
      this.#askReasons();
      this.#changed();
    };
    const chosen = plays.find(({ play }) => play === this.#picked?.play) ?? plays[0];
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
