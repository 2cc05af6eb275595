// The 36 throws as coloured cells: a grid of buttons, a small picture of it, and their key.

import { range } from "../../model/range.js";
import { html } from "../../ui/dom.js";
import { signed, t } from "../../ui/text.js";
import { repeating } from "../../ui/widgets.js";
import { diePicture } from "../die-buttons.js";
import { rollIndex } from "./roll-map-figures.js";

/** @import { Sheet } from "./roll-map-figures.js" */

const FACES = range(1, 6);
const THROWS = FACES.flatMap((row) => FACES.map((column) => [row, column]));
/** Under this spread, two decimals would make most cells alike. */
const FINE_SPREAD = 0.1;
/** @type {Record<string, number[]>} */
const MOVES = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-5, 0],
  PageDown: [5, 0],
  Home: [0, -5],
  End: [0, 5],
};

/** @param {number} spread */
const digitsFor = (spread) => (spread < FINE_SPREAD ? 3 : 2);

/** @param {HTMLElement} cell @param {Sheet} sheet @param {number} roll @param {number} spread */
function paint(cell, { values, centre }, roll, spread) {
  const share = (values[roll] - centre) / spread;
  cell.classList.toggle("gains", share > 0);
  cell.style.setProperty("--share", Math.abs(share).toFixed(2));
  return cell;
}

/** The colours of a sheet, without its figures. @param {Sheet} sheet @param {number} spread */
export function thumbnail(sheet, spread) {
  const cells = THROWS.map(([a, b]) => paint(html("i"), sheet, rollIndex(a, b), spread));
  return html("span", { class: "thumbnail", "aria-hidden": "true" }, ...cells);
}

/** The values that the colours stand for. @param {Sheet} sheet @param {number} spread @param {string} name */
export function colourKey({ centre }, spread, name) {
  const [worst, best] = [centre - spread, centre + spread].map((v) => signed(v, digitsFor(spread)));
  return html(
    "p",
    { class: "colour-key" },
    html("span", {}, `${worst} ${t("rolls.worse", { name })}`),
    html("span", {}, `${t("rolls.better")} ${best}`),
  );
}

/** It is one stop for Tab. Its cells are kept, so that they keep the focus. */
export class RollGrid {
  #cells;

  /** @param {(roll: number) => void} press is given a `rollIndex` */
  constructor(press) {
    this.#cells = THROWS.map(([row, column], n) =>
      html("button", {
        class: row === column && "double",
        tabindex: n ? -1 : 0,
        onclick: () => press(rollIndex(row, column)),
        onfocus: () => this.#stopAt(n),
        onkeydown: (event) => this.#move(event, row, column),
      }),
    );
    /** @param {number} face @param {string} scope */
    const head = (face, scope) => html("th", { scope, "aria-label": face }, diePicture(face));
    const rows = FACES.map((face, n) => {
      const cells = this.#cells.slice(6 * n, 6 * n + 6).map((cell) => html("td", {}, cell));
      return html("tr", {}, head(face, "row"), ...cells);
    });
    const top = html("tr", {}, html("td"), ...FACES.map((face) => head(face, "col")));
    this.element = repeating(
      html("table", { role: "grid" }, html("thead", {}, top), html("tbody", {}, ...rows)),
    );
  }

  /** @param {string} label @param {Sheet} sheet @param {number} spread @param {number} [pressed] */
  show(label, sheet, spread, pressed) {
    this.element.ariaLabel = label;
    this.element.classList.toggle("fine", spread < FINE_SPREAD);
    for (const [n, [row, column]] of THROWS.entries()) {
      const roll = rollIndex(row, column);
      const cell = paint(this.#cells[n], sheet, roll, spread);
      cell.textContent = signed(sheet.values[roll], digitsFor(spread));
      cell.ariaLabel = `${Math.max(row, column)}-${Math.min(row, column)}: ${cell.textContent}`;
      cell.ariaPressed = String(roll === pressed);
    }
  }

  /** @param {number} place */
  #stopAt(place) {
    for (const [n, cell] of this.#cells.entries()) cell.tabIndex = n === place ? 0 : -1;
  }

  /** @param {KeyboardEvent} event @param {number} row @param {number} column */
  #move(event, row, column) {
    if (!Object.hasOwn(MOVES, event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation(); // a review steps with these keys
    const [down, right] = MOVES[event.key];
    const [y, x] = [row + down, column + right].map((face) => Math.min(Math.max(face, 1), 6) - 1);
    this.#cells[6 * y + x].focus();
  }
}
