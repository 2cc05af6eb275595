// The pad for entering real dice, with two taps or two keys.

import { dieFace } from "../../board/dice.js";
import { range } from "../../model/range.js";
import { html, svg } from "../../ui/dom.js";
import { nameOf } from "../../ui/match-text.js";
import { t } from "../../ui/text.js";
import { isDialogOpen } from "../../ui/widgets.js";

export class DicePad {
  #label = html("p", { "aria-live": "polite" });
  #first = 0;
  #view;
  #send;

  /** @param {View} view @param {(dice: Pair) => void} send */
  constructor(view, send) {
    this.#view = view;
    this.#send = send;
    this.sequence = view.sequence;
    const faces = range(1, 6).map((face) =>
      html(
        "button",
        { "aria-label": String(face), onclick: () => this.#enter(face) },
        svg("svg", { viewBox: "-25 -25 52 52", "aria-hidden": "true" }, dieFace(face, "white")),
      ),
    );
    this.element = html(
      "div",
      { class: "dice-pad", "data-repeats": true },
      this.#label,
      html("div", {}, ...faces),
    );
    this.#ask();
  }

  /** @param {KeyboardEvent} event */
  press({ key }) {
    if (/^[1-6]$/.test(key) && !isDialogOpen()) this.#enter(Number(key));
  }

  /** @param {number} face */
  #enter(face) {
    if (this.#first) this.#send([this.#first, face]);
    this.#first = this.#first ? 0 : face;
    this.#ask();
  }

  #ask() {
    const { setup, player } = this.#view;
    const name = nameOf(setup, player ?? +!!this.#first);
    const key = player === null ? "pad.opening" : this.#first ? "pad.second" : "pad.first";
    this.#label.textContent = t(key, { name, die: this.#first });
  }
}
