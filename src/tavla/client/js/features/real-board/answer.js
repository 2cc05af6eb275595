// The best play for a decision, and why it is. The other plays are in a dialog.

import { Ranking } from "../../components/analysis/ranking.js";
import { reasonsText } from "../../components/analysis/reasons.js";
import { withTerms } from "../../components/glossary.js";
import { Notice } from "../../components/page/notice.js";
import { questionAbout } from "../../model/decision.js";
import { renewal } from "../../model/renewal.js";
import { retry } from "../../model/retry.js";
import { announce, fill, html } from "../../ui/dom.js";
import { spokenSteps } from "../../ui/match-text.js";
import { percent, t } from "../../ui/text.js";
import { openDialog } from "../../ui/widgets.js";

/** There is room for one reason only. */
const CRAMPED = matchMedia("(max-height: 600px)");

export class Answer {
  #text = html("div");
  #notice = new Notice();
  element = html("div", { class: "answer", tabindex: 0 }, this.#text, this.#notice.element);
  /** The decision that was asked last, as text. */
  #asked = "null";
  #analyst;
  #ranking;
  #askAnew;

  /** @param {AbortSignal} signal @param {Analyst} analyst @param {() => void} changed another play is shown */
  constructor(signal, analyst, changed) {
    this.#analyst = analyst;
    this.#askAnew = renewal(signal);
    this.#ranking = new Ranking(signal, analyst, () => {
      this.#draw();
      changed();
    });
  }

  /** The play that is shown: the best, unless another was chosen. */
  get play() {
    return this.#ranking.chosen;
  }

  /** @param {Decision | null} decision */
  async ask(decision) {
    if (JSON.stringify(decision) === this.#asked) return;
    this.#asked = JSON.stringify(decision);
    const signal = this.#askAnew();
    this.#notice.show();
    this.#ranking.show();
    if (!decision?.roll) return;
    this.#text.textContent = t("ask.thinking");
    const question = { ...questionAbout(decision), roll: decision.roll };
    /** @param {Schemas["BestPlaysView"]} found */
    const show = ({ plays }) => signal.aborted || this.#ranking.show({ decision, plays });
    await retry(() => this.#analyst.rank(question, signal, show), signal, this.#notice.report);
    if (signal.aborted) return;
    if (this.play) announce(`${t("ask.best")}: ${spokenSteps(this.play.steps)}`);
    else this.#text.textContent = t("ask.refused");
  }

  openAll() {
    openDialog(t("ask.all_plays"), this.#ranking.element);
  }

  #draw() {
    const { chosen, findings } = this.#ranking;
    if (!chosen || !findings) return fill(this.#text);
    const [best, second] = findings.plays;
    const other = chosen === best ? second : chosen;
    const why = other
      ? reasonsText(other.reasons, { play: other.play, most: CRAMPED.matches ? 1 : 2 })
      : t(best.play ? "ask.only_play" : "ask.no_play");
    fill(
      this.#text,
      html(
        "h2",
        {},
        html("small", {}, t(chosen === best ? "ask.best" : "ask.your_choice")),
        html("strong", {}, chosen.play || t("turn.no_play")),
        html("small", {}, t("hint.win", { win: percent(chosen.win) })),
      ),
      html("p", {}, ...withTerms(why)),
    );
  }
}
