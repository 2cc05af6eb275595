// A board on the page. It draws what it is handed, and reports what the player does.

import { BAR, OFF } from "../model/points.js";
import { range } from "../model/range.js";
import { fill, html, svg } from "../ui/dom.js";
import { settings } from "../ui/settings.js";
import { t } from "../ui/text.js";
import { motion } from "../ui/timing.js";
import { drawBox } from "./box.js";
import { Checkers } from "./checkers.js";
import { Dice } from "./dice.js";
import { Geometry } from "./geometry.js";
import { drawMarks, drawNumbers } from "./marks.js";
import { listenToPointer } from "./pointer.js";
import { SpotButtons } from "./spot-buttons.js";

/**
 * @typedef {object} Input
 * @property {(spot: number | undefined) => void} point the pointer or the focus is on a spot
 * @property {(spot: number, die?: number) => void} tap
 * @property {(spot: number, place: XY) => void} drag
 * @property {(spot: number, target: number | undefined) => void} drop
 */

export const QUICK_SLIDE = 170;

export class Board {
  geometry = new Geometry(4, 3, false);
  /** @type {Sides} */
  sides = [0, 1].map(() => range(OFF, BAR).map(() => 0));
  /** @type {import("./marks.js").Marks} */
  marks = {};
  /** The player whose numbers the points bear. */
  numbering = 0;
  /** @type {Input | undefined} */
  input;
  checkers = new Checkers();
  dice = new Dice();
  spots = new SpotButtons(this);
  /** @type {import("./dice.js").Throw | null} */
  #thrown = null;
  #numbers = svg("g", { class: "numbers", "aria-hidden": "true" });
  #marks = svg("g", { class: "marks", "aria-hidden": "true" });
  // The wood has an SVG of its own, so that a moving checker does not repaint its grain.
  #box = svg("svg", { class: "box", "aria-hidden": "true" });
  #surface = svg(
    "svg",
    { class: "surface" },
    this.#numbers,
    this.checkers.element,
    this.#marks,
    this.dice.element,
  );
  #observer = new ResizeObserver(() => this.#fit());
  #fitted = "";
  #picture;

  /** @param {string} [picture] describes a board that is only to be looked at */
  constructor(picture) {
    this.#picture = picture;
    const role = picture ? "img" : "group";
    const label = picture ?? t("board.label");
    this.element = html(
      "div",
      { class: "board", role, "aria-label": label },
      this.#box,
      this.#surface,
    );
    if (!picture) {
      this.dice.element.before(this.spots.element);
      listenToPointer(this, this.#surface);
    }
    this.#observer.observe(this.element);
    addEventListener("settings", this.#fit);
  }

  close() {
    this.#observer.disconnect();
    removeEventListener("settings", this.#fit);
  }

  /** @param {Sides} sides @param {number} slide milliseconds at normal speed */
  showSides(sides, slide = QUICK_SLIDE) {
    this.sides = sides;
    this.checkers.show(sides, this.geometry, motion(slide));
    this.showMarks({});
  }

  /** Let a carried checker fall back, if it has not been played. */
  putDown() {
    this.checkers.show(this.sides, this.geometry, motion(QUICK_SLIDE));
  }

  /** Change some of the marks. @param {import("./marks.js").Marks} marks */
  showMarks(marks) {
    Object.assign(this.marks, marks);
    fill(this.#marks, ...drawMarks(this.marks, this.sides, this.geometry));
    if (!this.#picture) this.spots.draw();
  }

  /** @param {import("./dice.js").Throw | null} thrown */
  showDice(thrown) {
    this.#thrown = thrown;
    this.dice.show(thrown, this.geometry);
  }

  /** @param {number} player */
  showNumbers(player) {
    this.numbering = player;
    const shown = settings.numbers || this.element.closest(".teaching, .study");
    fill(this.#numbers, ...(shown ? drawNumbers(player, this.geometry) : []));
  }

  #fit = () => {
    const { clientWidth, clientHeight } = this.element;
    if (!clientWidth || !clientHeight) return;
    this.geometry = new Geometry(clientWidth, clientHeight, settings.home === "left");
    const { viewBox, matrix, upright } = this.geometry;
    if (this.#fitted !== `${viewBox} ${matrix}`) {
      this.#fitted = `${viewBox} ${matrix}`;
      for (const layer of [this.#box, this.#surface]) layer.setAttribute("viewBox", viewBox);
      this.element.classList.toggle("upright", upright);
      fill(this.#box, drawBox(this.geometry));
    }
    this.showNumbers(this.numbering);
    this.showSides(this.sides, 0);
    this.showDice(this.#thrown);
  };
}
