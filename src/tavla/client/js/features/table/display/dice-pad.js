// The pad for entering real dice, with two taps or two keys.

import { dieButtons } from "../../../components/die-buttons.js";
import { html } from "../../../ui/dom.js";
import { nameOf } from "../../../ui/match-text.js";
import { t } from "../../../ui/text.js";
import { isDialogOpen } from "../../../ui/widgets.js";

/** @import { TableController } from "../controller.js" */

export class DicePad {
  #label = html("p", { "aria-live": "polite" });
  #first = 0;
  #view;
  #table;

  /** @param {TableController} table @param {View} view */
  constructor(table, view) {
    this.#table = table;
    this.#view = view;
    this.sequence = view.sequence;
    const faces = dieButtons((face) => this.#enter(face));
    this.element = html(
      "div",
      { class: "dice-pad", "data-repeats": true },
      this.#label,
      html("div", {}, ...faces),
    );
    this.#ask();
  }

  /** What clears the first die, while there is one. */
  get clear() {
    return !!this.#first && (() => this.#hold(0));
  }

  /** @param {KeyboardEvent} event */
  press({ key }) {
    if (/^[1-6]$/.test(key) && !isDialogOpen()) this.#enter(Number(key));
  }

  /** @param {number} face */
  #enter(face) {
    const first = this.#first;
    this.#hold(first ? 0 : face);
    if (first) this.#table.send({ kind: "throw", dice: [first, face] });
  }

  /** @param {number} first */
  #hold(first) {
    this.#first = first;
    this.#ask();
    this.#table.redraw();
  }

  #ask() {
    const { setup, player } = this.#view;
    const name = nameOf(setup, player ?? +!!this.#first);
    const key = player === null ? "pad.opening" : this.#first ? "pad.second" : "pad.first";
    this.#label.textContent = t(key, { name, die: this.#first });
  }
}
