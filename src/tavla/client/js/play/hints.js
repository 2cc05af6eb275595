// The panel with hints or with the tutor's objection, and the hinted play that is chosen in it.

import { marsCounts, playButtons } from "../components/analysis/ranked-label.js";
import { reasonsText } from "../components/analysis/reasons.js";
import { announce, html } from "../ui/dom.js";
import { spokenSteps } from "../ui/match-text.js";
import { percent, t } from "../ui/text.js";
import { button } from "../ui/widgets.js";

/** @import { Away } from "../components/analysis/ranked-label.js" */
/** @import { MoveInput } from "./move-input.js" */

/** @param {Objection} objection @param {Away} away */
function objectionText({ played, best, facts }, away) {
  // Name the chance that the play costs most of; a win counts double in equity.
  const costs = {
    win: 2 * (best.win - played.win),
    win_mars: marsCounts(away, 0) ? best.win_mars - played.win_mars : -Infinity,
    lose_mars: marsCounts(away, 1) ? played.lose_mars - best.lose_mars : -Infinity,
  };
  const kinds = /** @type {const} */ (["win", "win_mars", "lose_mars"]);
  const kind = kinds.reduce((one, other) => (costs[other] > costs[one] ? other : one));
  const cost = t(`tutor.${kind}`, { played: percent(played[kind]), best: percent(best[kind]) });
  return `${reasonsText(facts)} ${cost}`.trim();
}

export class Hints {
  /** @type {Objection | null} */
  objection = null;
  /** The hinted play that is drawn on the board. @type {RankedPlay | null} */
  chosen = null;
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
    this.objection = this.chosen = this.panel = null;
  }

  /** @param {RankedPlay[]} plays the best first @param {Away} [away] */
  showHints(plays, away) {
    const choose = (/** @type {RankedPlay} */ entry) => {
      this.chosen = entry;
      this.#changed();
    };
    const buttons = playButtons(plays, choose, { chosen: plays[0], away });
    const list = { class: "hints", role: "group", "aria-label": t("action.hint") };
    this.showPlay(plays[0], html("div", list, ...buttons));
    announce(`${t("action.hint")}: ${spokenSteps(plays[0].steps)}`);
  }

  /** @param {Objection} objection @param {() => void} [playAnyway] @param {Away} [away] */
  showObjection(objection, playAnyway, away) {
    const text = objectionText(objection, away);
    this.clear();
    this.objection = objection;
    this.#away = away;
    this.panel = html(
      "div",
      { class: "objection" },
      html("p", {}, html("strong", {}, t("tutor.stop")), ` ${text}`),
      playAnyway && button(t("tutor.play_anyway"), playAnyway),
    );
    announce(`${t("tutor.stop")} ${text}`);
    this.#changed();
  }

  /** Draw a play on the board, with a panel that explains it. @param {RankedPlay} play @param {HTMLElement} panel */
  showPlay(play, panel) {
    this.#input.restart();
    this.objection = null;
    this.chosen = play;
    this.panel = panel;
    this.#changed();
  }

  showBest() {
    if (this.objection) this.showHints([this.objection.best, this.objection.played], this.#away);
  }
}
