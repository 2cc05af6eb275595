// A board on the page. `set` changes its state, which is drawn once in the next frame.

import { fill, html, svg } from "../ui/dom.js";
import { t } from "../ui/text.js";
import { drawBox } from "./box.js";
import { Checkers } from "./checkers.js";
import { Dice } from "./dice.js";
import { Geometry } from "./geometry.js";
import { drawMarks, drawNumbers } from "./marks.js";
import { listenToPointer } from "./pointer.js";
import { SpotButtons } from "./spot-buttons.js";
import { BoardState, QUICK_SLIDE } from "./state.js";

/** @import { BoardConfig } from "./state.js" */

export class Board {
  /** Up to date at once, also before it is drawn. @type {Readonly<BoardState>} */
  state = new BoardState();
  /** The fields that were set since the last redraw. @type {Set<string>} */
  #changed = new Set();
  #frame = 0;
  /** Absent until the element has a size. @type {Geometry | undefined} */
  #geometry;
  /** That of the drawn box, whose grain is too slow to paint at each change of settings. */
  #finish = "";
  #checkers = new Checkers();
  #dice = new Dice();
  /** @type {SpotButtons | undefined} */
  #spots;
  #numbers = svg("g", { class: "numbers", "aria-hidden": "true" });
  #marks = svg("g", { class: "marks", "aria-hidden": "true" });
  // The wood has an SVG of its own, so that a moving checker does not repaint its grain.
  #box = svg("svg", { class: "box", "aria-hidden": "true" });
  #surface = svg(
    "svg",
    { class: "surface" },
    this.#numbers,
    this.#checkers.element,
    this.#marks,
    this.#dice.element,
  );
  // Observers run after the frame's callbacks, so waiting for another would paint a wrong size.
  #observer = new ResizeObserver(() => this.#redraw(true));

  /**
   * @param {string} [description] makes the board a picture with this label, which takes no input
   * @param {AbortSignal} [signal] ends the drawing
   */
  constructor(description, signal) {
    const role = description ? "img" : "group";
    const label = description ?? t("board.label");
    this.element = html(
      "div",
      { class: "board", role, "aria-label": label },
      this.#box,
      this.#surface,
    );
    if (!description) {
      this.#spots = new SpotButtons(this);
      this.#dice.element.before(this.#spots.element);
      this.#dice.element.onclick = () => this.state.onDice?.();
      listenToPointer(this, this.#surface);
    }
    this.#observer.observe(this.element);
    signal?.addEventListener("abort", () => this.#observer.disconnect());
  }

  /**
   * Change the given fields, and keep the others. New `sides` end a drag.
   * @param {BoardConfig} config
   */
  set(config) {
    Object.assign(this.state, config.sides && { dragged: null }, config);
    this.element.classList.toggle("lying", this.state.lying); // at once: a layout may depend on it
    // A hidden tab gets no frames, and must not play an old animation when it is shown again.
    if (document.hidden) Object.assign(this.state, { slide: 0, tumble: false });
    for (const field of Object.keys(config)) this.#changed.add(field);
    this.#frame ||= requestAnimationFrame(() =>
      this.#redraw(this.#changed.has("mirrored") || this.#changed.has("lying")),
    );
  }

  /** @param {XY} place in the SVG's coordinates */
  spotAt(place) {
    return this.#geometry?.spotAt(place);
  }

  /** Put the focus on a checker that can move, or else on a marked point, and give that spot. */
  focusMovable() {
    return this.#spots?.focusMovable();
  }

  /** @param {boolean} refit the size or the direction may have changed */
  #redraw(refit) {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    const reshaped = refit && this.#fit();
    const [state, geometry] = [this.state, this.#geometry];
    if (!geometry) return;
    /** @param {(keyof BoardState)[]} fields */
    const changed = (...fields) => reshaped || fields.some((field) => this.#changed.has(field));
    if (reshaped || state.finish !== this.#finish) fill(this.#box, drawBox(geometry, state.finish));
    this.#finish = state.finish;
    const moved = changed("sides", "mover", "movable", "held");
    if (changed("numbering", "numbered")) fill(this.#numbers, ...drawNumbers(state, geometry));
    if (changed("sides", "dragged", "colours"))
      this.#checkers.draw(state, geometry, reshaped ? 0 : state.slide * state.pace);
    if (moved || changed("targets", "marked", "arrows", "otherArrows", "lastPlay", "dice"))
      fill(this.#marks, ...drawMarks(state, geometry));
    if (moved || changed("numbering", "colours")) this.#spots?.draw(geometry);
    if (changed("dice", "colours", "tumble")) this.#dice.draw(state, geometry);
    this.element.classList.toggle("dice-live", !!state.onDice);
    this.#changed.clear();
    Object.assign(state, { slide: QUICK_SLIDE, tumble: false });
  }

  /** Fit the box to the element, and say whether its shape has changed. */
  #fit() {
    const { clientWidth, clientHeight } = this.element;
    if (!clientWidth || !clientHeight) return false;
    const lent = Number.parseFloat(getComputedStyle(this.element).getPropertyValue("--lent")) || 0;
    const geometry = new Geometry(clientWidth, clientHeight, this.state, lent);
    if (geometry.key === this.#geometry?.key) return false;
    this.#geometry = geometry;
    for (const layer of [this.#box, this.#surface]) layer.setAttribute("viewBox", geometry.viewBox);
    this.element.classList.toggle("upright", geometry.upright);
    this.element.classList.toggle("small", geometry.small);
    return true;
  }
}
