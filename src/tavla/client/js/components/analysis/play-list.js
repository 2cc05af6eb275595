// A ranked list of plays, with the reason why the best one beats each other.

import { fill, html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { repeating } from "../../ui/widgets.js";
import { withTerms } from "../glossary.js";
import { explainFigures } from "./figures-dialog.js";
import { lossOf, rankedLabel } from "./ranked-label.js";
import { isTooClose, reasonsText } from "./reasons.js";

/** @import { ListedPlay } from "../../model/findings.js" */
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

/**
 * @typedef {object} Look
 * @property {boolean} [compact] has the one line of reasons on every screen
 * @property {Columns} [table] lays the plays out instead
 */
/**
 * @typedef {object} Columns
 * @property {(entry: ListedPlay, best: RankedPlay, remark: Child) => Child[]} cells
 * @property {(plays: ListedPlay[], buttons: HTMLElement[]) => Child[]} rows
 */

/** The losses at which a review marks a play, and at which the tutor stops one. */
const [WORSE, MUCH_WORSE] = [0.03, 0.08];
/** The characters that fit under the list on a small phone. */
const BRIEF = 110;
/** A table of more plays than this scrolls by itself. */
const SHORT = 6;

/** As many merits as fit, and at least one. @param {(most: number) => string} textWith */
const briefly = (textWith) =>
  [3, 2].map(textWith).find(({ length }) => length <= BRIEF) ?? textWith(1);

/** @param {number} loss */
const gradeOf = (loss) =>
  loss < WORSE ? "little_worse" : loss < MUCH_WORSE ? "worse" : "much_worse";

/** How far a play is behind, and why. @param {ListedPlay} entry @param {RankedPlay} best @param {number} [most] */
function verdictText(entry, best, most) {
  const { play, reasons } = entry;
  if (!reasons.length || isTooClose(reasons)) return reasonsText(reasons, { play });
  const grade = gradeOf(lossOf(entry, best));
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

  /** For what follows the last play. */
  footer = html("div", { class: "after-plays" });
  #table;

  /** @param {Look} [look] */
  constructor({ compact = false, table } = {}) {
    this.#table = table;
    this.#list.ariaLabel = t("hint.plays");
    const why = html("p", { class: "why" }, this.#explain, this.#why);
    this.element = html("div", { class: "play-list", hidden: true }, this.#list, why);
    this.element.classList.toggle("compact", compact || !!table);
    this.element.classList.toggle("in-columns", !!table);
  }

  /** @param {ListedPlay[]} plays the best first @param {Listing} [listing] */
  show(plays, { choose, chosen = plays[0], away, played, own, isExplained } = {}) {
    const [best, ...others] = plays;
    const rivals = others.filter(({ play }) => this.#table || !isExplained || play !== played);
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
      const grade = !!this.#table && gradeOf(lossOf(entry, best));
      const cells =
        this.#table?.cells(entry, best, remark) ?? rankedLabel(entry, best, remark, away);
      return html("button", { onclick, class: grade }, ...cells);
    });
    const rows = this.#table
      ? [...this.#table.rows(plays, buttons), this.footer]
      : plays.flatMap((entry, n) => [
          buttons[n],
          n > 0 && html("p", { class: "reason" }, ...withTerms(verdictText(entry, best, 2))),
        ]);
    const focused = document.activeElement;
    const hadFocus = !!focused && this.#list.contains(focused);
    fill(this.#list, ...rows);
    this.#list.classList.toggle("long", plays.length > SHORT);
    if (hadFocus) buttons[plays.indexOf(chosen)]?.focus({ preventScroll: true });
    this.element.hidden = !best;
    if (best) mark(chosen);
    return this.element;
  }

  scrollToBest() {
    this.#list.scrollTop = 0;
  }

  /** Scroll to the chosen play and its reasons. */
  revealChosen() {
    this.#why.parentElement?.scrollIntoView({ block: "nearest" }); // they may be yet to come
    this.#list.querySelector('[aria-pressed="true"]')?.scrollIntoView({ block: "nearest" });
  }

  /** Draw the line under the list, as when reasons have come later than their plays. */
  drawWhy() {
    fill(this.#why, ...withTerms(this.#whyText()));
  }
}
