// The panel with hints or with the tutor's objection, and the plays that it draws on the board.

import { PlayList } from "../components/analysis/play-list.js";
import { reasonsText } from "../components/analysis/reasons.js";
import { withTerms } from "../components/glossary.js";
import { announce, html } from "../ui/dom.js";
import { spokenSteps } from "../ui/match-text.js";
import { t } from "../ui/text.js";
import { button } from "../ui/widgets.js";

/** @import { Away } from "../components/analysis/ranked-label.js" */
/** @import { MoveInput } from "./move-input.js" */

export class Hints {
  /** @type {Objection | null} */
  objection = null;
  /** The hinted play that is drawn on the board. @type {RankedPlay | null} */
  chosen = null;
  /** The player's own play, which is drawn in dashes. @type {RankedPlay | null} */
  own = null;
  /** @type {HTMLElement | null} */
  panel = null;
  /** The score at which the tutor objected. @type {Away} */
  #away;
  #input;
  #changed;

  /** @param {MoveInput} input @param {() => void} changed */
  constructor(input, changed) {
    this.#input = input;
    this.#changed = changed;
  }

  clear() {
    this.objection = this.chosen = this.own = this.panel = null;
  }

  dismiss() {
    this.clear();
    this.#changed();
  }

  /**
   * @param {RankedPlay[]} plays the best first @param {Away} [away]
   * @param {RankedPlay} [own] the one of them that the player has made
   */
  showHints(plays, away, own) {
    const choose = (/** @type {RankedPlay} */ entry) => {
      this.chosen = entry;
      this.own = entry === own ? null : (own ?? null);
      this.#changed();
    };
    this.#input.restart();
    this.objection = null;
    this.panel = new PlayList().show(plays, { choose, away, own: own?.play });
    choose(plays[0]);
    announce(`${t("action.hint")}: ${spokenSteps(plays[0].steps)}`);
  }

  /**
   * One line, and both plays on the board: a match is no quiz, so the answer is not kept back.
   * @param {Objection} objection @param {() => void} playAnyway @param {Away} away
   */
  showObjection(objection, playAnyway, away) {
    const { played, best } = objection;
    const text = reasonsText(played.reasons, { most: 1 });
    const keys = html(
      "small",
      { class: "arrow-keys" },
      html("span", {}, t("tutor.best_play")),
      html("span", { class: "own" }, t("tutor.your_play")),
    );
    const panel = html(
      "div",
      { class: "objection" },
      html("p", {}, html("strong", {}, t("tutor.stop")), " ", ...withTerms(text)),
      keys,
      button(t("tutor.play_anyway"), playAnyway),
    );
    this.#input.restart(); // arrows start from the board as it was
    Object.assign(this, { objection, chosen: best, own: played, panel });
    this.#away = away;
    announce(`${t("tutor.stop")} ${text} ${t("tutor.best_play")}: ${spokenSteps(best.steps)}`);
    this.#changed();
  }

  /** The two plays of the objection, with their figures and more reasons. */
  showMore() {
    if (!this.objection) return;
    const { best, played } = this.objection;
    this.showHints([best, played], this.#away, played);
  }
}
