// A line for each side: its pips and its lead, and its shots or, in a race, its effective pips.

import { chip } from "../../components/colour-chip.js";
import { questionAbout } from "../../model/decision.js";
import { pipsOf } from "../../model/position.js";
import { renewal } from "../../model/renewal.js";
import { retry } from "../../model/retry.js";
import { fill, html } from "../../ui/dom.js";
import { decimal, dotted, t } from "../../ui/text.js";
import { iconButton, openDialog } from "../../ui/widgets.js";

/** @param {Sides} sides @param {number} side */
export function pipsText(sides, side) {
  const [count, other] = [sides[side], sides[1 - side]].map(pipsOf);
  const pips = t("player.pips", { count });
  return count < other ? t("counts.lead", { pips, lead: other - count }) : pips;
}

/** @param {Schemas["FiguresView"]} figures @param {number} side 0 for the one on roll */
function countedText({ shots, effective }, side) {
  if (effective) {
    const { count, wastage, is_exact } = effective[side];
    const pips = (is_exact ? "" : "≈") + decimal(count, 1);
    return t("counts.effective", { pips, wastage: decimal(wastage, 1) });
  }
  const hits = (side ? shots?.left : shots?.on_roll) ?? null;
  return hits !== null && t(side ? "counts.shots_left" : "counts.shots", { hits });
}

const explain = () =>
  openDialog(
    t("counts.about"),
    t("counts.about_pips"),
    t("counts.about_shots"),
    t("counts.about_effective"),
  );

export class Figures {
  #lines = html("div");
  element = html(
    "div",
    { class: "side-counts" },
    this.#lines,
    iconButton("about", t("counts.about"), explain),
  );
  /** @type {Decision | undefined} */
  #decision;
  #mover = 0;
  /** @type {Schemas["FiguresView"] | undefined} */
  #figures;
  /** What the figures are about, as JSON. */
  #asked = { board: "", play: "" };
  #analyst;
  #askAnew;

  /** @param {AbortSignal} signal @param {Analyst} analyst */
  constructor(signal, analyst) {
    this.#analyst = analyst;
    this.#askAnew = renewal(signal);
  }

  /**
   * @param {Decision} [decision] @param {RankedPlay} [chosen] a play of it
   * @param {number} mover the player who is on roll
   */
  show(decision, chosen, mover = 0) {
    const board = decision ? JSON.stringify([decision.sides, decision.hit_and_run]) : "";
    const play = JSON.stringify(chosen?.play ?? null);
    if (board !== this.#asked.board) this.#figures = undefined;
    const isKnown = board === this.#asked.board && play === this.#asked.play;
    this.#asked = { board, play };
    this.#decision = decision;
    this.#mover = mover;
    if (!isKnown && !this.#figures?.effective) {
      if (this.#figures?.shots) this.#figures.shots.left = null;
      this.#ask(chosen);
    }
    this.#draw();
  }

  /** A refusal is left to the ranking, which gets the same one. @param {RankedPlay} [chosen] */
  async #ask(chosen) {
    const signal = this.#askAnew();
    if (!this.#decision) return;
    const { roll } = this.#decision;
    const body = { ...questionAbout(this.#decision), roll, play: chosen?.play };
    const found = await retry(() => this.#analyst.figures(body, signal), signal);
    if (!found) return;
    this.#figures = found;
    this.#draw();
  }

  #draw() {
    const [sides, figures] = [this.#decision?.sides, this.#figures];
    const lines = [0, 1].map((side) => {
      const text = sides && dotted([pipsText(sides, side), figures && countedText(figures, side)]);
      const player = side ? 1 - this.#mover : this.#mover;
      return text && html("p", {}, chip(player), html("span", {}, text));
    });
    fill(this.#lines, ...lines);
  }
}
