// Under the board: who is on roll, the roll, and the steps along the line.

import { chip } from "../../components/colour-chip.js";
import { readPair } from "../../model/pair.js";
import { range } from "../../model/range.js";
import { fill, fillIfChanged, html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { button, dropdown, icon, iconButton, isDialogOpen, repeating } from "../../ui/widgets.js";

/** @import { Line, Place } from "./line.js" */
/**
 * @typedef {object} Callbacks
 * @property {(roll: Pair | null) => void} roll
 * @property {(at: number) => void} goTo
 * @property {() => void} stepOn
 */

const ROLLS = ["", ...range(1, 6).flatMap((high) => range(1, high).map((low) => `${high}-${low}`))];

/** @returns {Pair} */
function thrown() {
  const [one, other] = [0, 1].map(() => 1 + Math.floor(6 * Math.random()));
  return [Math.max(one, other), Math.min(one, other)];
}

export class TurnBar {
  /** The line's plays, each of which leads to the position in which it was made. */
  trail = repeating(html("nav", { class: "trail", "aria-label": t("editor.line") }));
  #mover = html("span", { class: "mover" });
  #at = 0;
  #back;
  #onward;
  #roll;
  #on;

  /** @param {AbortSignal} signal @param {Callbacks} on */
  constructor(signal, on) {
    this.#on = on;
    const rollText = (roll = "") => roll || t("editor.no_roll");
    this.#roll = dropdown(t("editor.roll"), ROLLS, rollText, "", (text) =>
      on.roll(readPair(text, /(.)-(.)/)),
    );
    const stepBack = () => this.#at && on.goTo(this.#at - 1);
    this.#back = repeating(iconButton("previous", t("editor.back"), stepBack));
    this.#onward = repeating(button(t("editor.step_on"), on.stepOn, "step-on"));
    this.#onward.append(icon("next"));
    const throwing = button(t("action.throw"), () => on.roll(thrown()));
    const parts = [this.#back, this.#mover, this.#roll, throwing, this.#onward];
    this.element = html("div", { class: "row turn-bar" }, ...parts);
    addEventListener("keydown", (event) => this.#press(event), { signal });
  }

  /** @param {Line} line @param {boolean} canStepOn */
  show({ place, decision }, canStepOn) {
    this.#at = place.at;
    fill(this.#mover, chip(decision.mover ?? 0));
    for (const list of this.#roll.querySelectorAll("select"))
      list.selectedIndex = ROLLS.indexOf(decision.roll?.join("-") ?? "");
    this.#back.ariaDisabled = String(!place.at);
    this.#onward.ariaDisabled = String(!canStepOn);
    fillIfChanged(this.trail, place.stops, () => this.#stops(place));
    for (const [n, stop] of [...this.trail.querySelectorAll("button")].entries()) {
      const isNew = n === place.at && !stop.ariaCurrent;
      stop.ariaCurrent = n === place.at ? "step" : null;
      if (isNew) this.trail.scrollLeft = stop.offsetLeft - this.trail.clientWidth / 3;
    }
  }

  /** @param {Place} place */
  #stops({ stops }) {
    if (stops.length < 2) return [];
    return stops.map(({ decision: { roll, mover = 0 } }, n) => {
      const play = stops[n + 1]?.after?.play;
      const text = [roll?.join("-") ?? "…", play === "" ? t("turn.no_play") : play];
      const onclick = () => this.#on.goTo(n);
      return html("button", { onclick }, chip(mover), text.filter(Boolean).join(": "));
    });
  }

  /** @param {KeyboardEvent} event */
  #press({ key, target, altKey, ctrlKey, metaKey }) {
    const isTaken = target instanceof Element && target.closest("input, select, .roll-map");
    if (isTaken || altKey || ctrlKey || metaKey || isDialogOpen()) return;
    if (key === "ArrowLeft") this.#back.click();
    if (key === "ArrowRight") this.#onward.click();
  }
}
