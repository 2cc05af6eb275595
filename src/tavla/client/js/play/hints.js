// The panel with hints or with the tutor's objection, and the hinted play that is chosen in it.

import { rankedLabel } from "../components/ranked-label.js";
import { announce, html } from "../ui/dom.js";
import { spokenSteps } from "../ui/match-text.js";
import { listed, percent, t } from "../ui/text.js";

/** @import { MoveInput } from "./move-input.js" */

const FACTS_SHOWN = 3;

/** @param {Objection} objection */
function objectionText({ played, best, facts }) {
  const named = facts.slice(0, FACTS_SHOWN);
  const shots = named.find(({ code }) => code.startsWith("shots"));
  const merits = named
    .filter((fact) => fact !== shots)
    .map(({ code, details }) => t(`fact.${code}`, details));
  // Name the chance that the play costs most of; a win counts double in equity.
  const costs = {
    win: 2 * (best.win - played.win),
    win_mars: best.win_mars - played.win_mars,
    lose_mars: played.lose_mars - best.lose_mars,
  };
  const kinds = /** @type {const} */ (["win", "win_mars", "lose_mars"]);
  const kind = kinds.reduce((one, other) => (costs[other] > costs[one] ? other : one));
  return [
    shots && t(`fact.${shots.code}`, shots.details),
    merits.length > 0 && t("tutor.merits", { facts: listed(merits) }),
    t(`tutor.${kind}`, { played: percent(played[kind]), best: percent(best[kind]) }),
  ]
    .filter(Boolean)
    .join(" ");
}

export class Hints {
  /** @type {Objection | null} */
  objection = null;
  /** The hinted play that is drawn on the board. @type {RankedPlay | null} */
  chosen = null;
  /** @type {HTMLElement | null} */
  panel = null;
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

  /** @param {RankedPlay[]} plays the best first */
  showHints(plays) {
    this.#input.restart();
    const buttons = plays.map((entry) =>
      html("button", { onclick: () => choose(entry) }, ...rankedLabel(entry, plays[0])),
    );
    /** @param {RankedPlay} entry */
    const choose = (entry) => {
      this.chosen = entry;
      for (const [index, button] of buttons.entries())
        button.ariaPressed = String(plays[index] === entry);
      this.#changed();
    };
    this.objection = null;
    this.panel = html(
      "div",
      { class: "hints", role: "group", "aria-label": t("action.hint") },
      ...buttons,
    );
    announce(`${t("action.hint")}: ${spokenSteps(plays[0].steps)}`);
    choose(plays[0]);
  }

  /** @param {Objection} objection */
  showObjection(objection) {
    const text = objectionText(objection);
    this.clear();
    this.objection = objection;
    this.panel = html("p", { class: "objection" }, html("strong", {}, t("tutor.stop")), ` ${text}`);
    announce(`${t("tutor.stop")} ${text}`);
    this.#changed();
  }

  showBest() {
    if (this.objection) this.showHints([this.objection.best, this.objection.played]);
  }
}
