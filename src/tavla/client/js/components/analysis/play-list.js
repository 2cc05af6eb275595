// A ranked list of plays, with the reason why the best one beats each other.

import { fill, html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { repeating } from "../../ui/widgets.js";
import { withTerms } from "../glossary.js";
import { explainFigures } from "./figures-dialog.js";
import { rankedLabel } from "./ranked-label.js";
import { isTooClose, reasonsText } from "./reasons.js";

/** @import { Away } from "./ranked-label.js" */
/**
 * @typedef {object} Listing
 * @property {(entry: RankedPlay) => void} [choose] called when another play is chosen
 * @property {RankedPlay} [chosen] by default the best
 * @property {Away} [away]
 * @property {string} [played] the play that was made, if one was
 * @property {string} [own] the play that the reader has just tried, and has asked about in full
 * @property {boolean} [isExplained] the screen says elsewhere why the best play beats `played`
 */

/** The losses at which a review marks a play, and at which the tutor stops one. */
const [WORSE, MUCH_WORSE] = [0.03, 0.08];
/** The characters that fit under the list on a small phone. */
const BRIEF = 110;

/** As many merits as fit, and at least one. @param {(most: number) => string} textWith */
const briefly = (textWith) =>
  [3, 2].map(textWith).find(({ length }) => length <= BRIEF) ?? textWith(1);

/** How far a play is behind, and why. @param {RankedPlay} entry @param {RankedPlay} best @param {number} [most] */
function verdictText({ play, equity, reasons }, best, most) {
  if (!reasons.length || isTooClose(reasons)) return reasonsText(reasons, { play });
  const loss = best.equity - equity;
  const grade = loss < WORSE ? "little_worse" : loss < MUCH_WORSE ? "worse" : "much_worse";
  return `${t(`hint.${grade}`, { play })} ${reasonsText(reasons, { most })}`;
}

/** Why the best play beats this one. @param {RankedPlay | undefined} rival @param {number} [most] */
function meritsText(rival, most) {
  if (!rival) return "";
  return reasonsText(rival.reasons, { play: rival.play, most });
}

/** Where there is room each play has its reason. Elsewhere one line follows the chosen play. */
export class PlayList {
  #list = repeating(html("div", { class: "hints", role: "group" }));
  #why = html("span", { "aria-live": "polite" });
  #whyText = () => "";
  #explain = html(
    "button",
    { class: "explain", "aria-label": t("hint.explain"), title: t("hint.explain") },
    html("b", {}, "?"),
    html("span", {}, t("hint.explain")),
  );

  /** @param {{compact?: boolean}} [look] a `compact` list has the one line on every screen */
  constructor({ compact = false } = {}) {
    this.#list.ariaLabel = t("hint.plays");
    const why = html("p", { class: "why" }, this.#explain, this.#why);
    this.element = html("div", { class: "play-list", hidden: true }, this.#list, why);
    this.element.classList.toggle("compact", compact);
  }

  /** @param {RankedPlay[]} plays the best first @param {Listing} [listing] */
  show(plays, { choose, chosen = plays[0], away, played, own, isExplained } = {}) {
    const [best, ...others] = plays;
    const rivals = others.filter(({ play }) => !isExplained || play !== played);
    const rival = rivals.find(({ play }) => play === played) ?? rivals[0];
    /** @param {RankedPlay} entry */
    const mark = (entry) => {
      for (const [n, one] of buttons.entries()) one.ariaPressed = String(plays[n] === entry);
      /** @param {number} [most] */
      const why = (most) =>
        entry === best ? meritsText(rival, most) : verdictText(entry, best, most);
      this.#whyText = () =>
        (own ? why() : briefly(why)) || (entry === best && rival ? t("hint.choose") : "");
      this.drawWhy();
      this.#explain.onclick = () => explainFigures(entry, plays, away, why());
    };
    const buttons = plays.map((entry) => {
      const remark =
        (entry.play === played && html("em", {}, t("review.played"))) ||
        (entry.play === own && html("em", {}, t("tutor.your_play")));
      const onclick = () => {
        mark(entry);
        choose?.(entry);
      };
      return html("button", { onclick }, ...rankedLabel(entry, best, remark, away));
    });
    const rows = plays.flatMap((entry, n) => [
      buttons[n],
      n > 0 && html("p", { class: "reason" }, ...withTerms(verdictText(entry, best, 2))),
    ]);
    fill(this.#list, ...rows);
    this.element.hidden = !best;
    if (best) mark(chosen);
    return this.element;
  }

  /** Draw the line under the list, as when reasons have come later than their plays. */
  drawWhy() {
    fill(this.#why, ...withTerms(this.#whyText()));
  }
}
