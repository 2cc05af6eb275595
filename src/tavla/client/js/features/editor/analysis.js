// What the engine says of the position that is shown: its plays, or without a roll its chances.

import { Ranking } from "../../components/analysis/ranking.js";
import { colourName } from "../../components/colour-chip.js";
import { questionAbout } from "../../model/decision.js";
import { listedAs } from "../../model/findings.js";
import { renewal } from "../../model/renewal.js";
import { retry } from "../../model/retry.js";
import { fill, html } from "../../ui/dom.js";
import { dotted, t } from "../../ui/text.js";
import { endsGame } from "./line.js";
import { COLUMNS, worthTexts } from "./play-columns.js";

/** @import { Notice } from "../../components/page/notice.js" */
/** @import { EditedDecision } from "../../model/links.js" */
/** @import { Known } from "./memory.js" */

/** @param {EditedDecision} decision */
function termsText({ roll, away, hit_and_run, mover = 0 }) {
  const name = colourName(mover);
  return dotted([
    roll ? t("editor.to_play", { name, roll: roll.join("-") }) : t("turn.roll", { name }),
    away ? t("analysis.away", { own: away[0], other: away[1] }) : t("analysis.no_score"),
    hit_and_run && t("setup.hit_and_run"),
  ]);
}

/** @param {Schemas["EvaluationView"]} evaluation */
const worthList = (evaluation) =>
  Object.entries(worthTexts(evaluation)).map(([name, text]) =>
    html("div", {}, html("dt", {}, t(`ranking.${name}`)), html("dd", {}, text)),
  );

export class Analysis {
  /** Absent while the board is incomplete. @type {Known | undefined} */
  known;
  #mover = 0;
  #terms = html("p", { class: "terms-line", role: "status" });
  #cubeNote = html("p", { class: "aside", hidden: true }, t("hint.cube_left_out"));
  #worth = html("dl", { class: "worth", "aria-live": "polite" });
  #ending = html("p", { class: "verdict", role: "status", hidden: true });
  #advice = html("p", { class: "aside own-play" });
  #analyst;
  #notice;
  #changed;
  #askAnew;

  /**
   * @param {AbortSignal} signal @param {Analyst} analyst @param {Notice} notice
   * @param {(isPress?: boolean) => void} changed there are new findings, or a play is pressed
   */
  constructor(signal, analyst, notice, changed) {
    this.#analyst = analyst;
    this.#notice = notice;
    this.#changed = changed;
    this.#askAnew = renewal(signal);
    this.ranking = new Ranking(signal, analyst, (isPress) => this.#found(isPress), {
      table: COLUMNS,
    });
    const parts = [
      this.#terms,
      this.#cubeNote,
      this.#ending,
      this.#worth,
      this.ranking.element,
      this.#advice,
    ];
    this.element = html("div", { class: "findings" }, ...parts);
  }

  /** The chosen play, if the game goes on after it. */
  get onward() {
    const { chosen } = this.ranking;
    return chosen && this.known && !endsGame(this.known.decision, chosen.steps)
      ? chosen
      : undefined;
  }

  /** Whether these steps make the chosen play. @param {Step[]} steps */
  isChosen(steps) {
    return !!this.known && listedAs(this.known, steps) === this.ranking.chosen;
  }

  /** Have this play chosen when she comes back, also if another is the best by then. @param {RankedPlay} entry */
  pick({ play }) {
    if (this.known) this.known.picked = play;
  }

  /** @param {EditedDecision} decision @param {Known} [known] */
  show(decision, known) {
    this.#mover = decision.mover ?? 0;
    this.#terms.textContent = known ? termsText(decision) : t("editor.incomplete");
    this.#cubeNote.hidden = !(known && decision.is_cube_live);
    this.#advice.textContent = t(decision.roll ? "editor.make_play" : "editor.choose_roll");
    this.#advice.hidden = !known;
    if (known && known === this.known) return this.#found(); // a search goes on
    this.known = known;
    const signal = this.#askAnew();
    this.ranking.show(decision.roll ? known : undefined, known?.picked);
    if (known && !decision.roll && !known.evaluation) this.#evaluate(known, signal);
  }

  /** @param {Known} known @param {AbortSignal} signal */
  async #evaluate(known, signal) {
    const ask = () => this.#analyst.evaluate(questionAbout(known.decision), signal);
    const evaluation = await retry(ask, signal, this.#notice.report);
    if (!evaluation) return;
    known.evaluation = evaluation;
    this.#found();
  }

  /** @param {boolean} [isPress] */
  #found(isPress) {
    const { known, ranking } = this;
    if (known) known.picked = ranking.picked;
    fill(this.#worth, ...(known?.evaluation ? worthList(known.evaluation) : []));
    const last = !this.onward && ranking.chosen;
    const name = colourName(this.#mover);
    this.#ending.hidden = !last;
    if (last)
      this.#ending.textContent = t(last.win_mars > 0.5 ? "editor.ends_mars" : "editor.ends", {
        name,
      });
    this.#changed(isPress);
  }
}
