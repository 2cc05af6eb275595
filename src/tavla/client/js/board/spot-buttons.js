// The board for keyboards and screen readers: a button for each spot, one tab stop for all.

import { BAR, OFF, seenBy } from "../model/points.js";
import { range } from "../model/range.js";
import { svg } from "../ui/dom.js";
import { t } from "../ui/text.js";

/** @import { Board } from "./board.js" */
/** @import { Geometry } from "./geometry.js" */

export class SpotButtons {
  #board;
  #buttons = range(OFF, BAR).map((spot) =>
    svg("rect", { role: "button", tabindex: spot === 24 ? 0 : -1, "data-spot": spot, rx: 8 }),
  );
  element = svg("g", { class: "spots" }, ...this.#buttons);

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    for (const [spot, button] of this.#buttons.entries()) {
      button.addEventListener("keydown", (event) => this.#press(event, spot));
      button.addEventListener("focus", () => {
        for (const other of this.#buttons) other.tabIndex = other === button ? 0 : -1;
        if (button.matches(":focus-visible")) board.state.input?.point?.(spot);
      });
      button.addEventListener("blur", () => board.state.input?.point?.(undefined));
      // A screen reader clicks without a pointer.
      button.addEventListener(
        "click",
        ({ detail }) => detail === 0 && board.state.input?.tap(spot),
      );
    }
  }

  /** @param {Geometry} geometry */
  draw(geometry) {
    const { sides, numbering, colours, mover, held } = this.#board.state;
    const movable = this.#movable();
    for (const [spot, button] of this.#buttons.entries()) {
      for (const [name, value] of Object.entries(geometry.area(spot)))
        button.setAttribute(name, `${value}`);
      const place = { [BAR]: t("spot.bar"), [OFF]: t("spot.off") }[spot];
      const checkers = [0, 1]
        .filter((player) => sides[player][seenBy(player, spot)])
        .map((player) =>
          t(`spot.${colours[player]}`, { count: sides[player][seenBy(player, spot)] }),
        );
      const label = [
        place ?? t("spot.point", { point: seenBy(numbering, spot) }),
        ...(checkers.length ? checkers : [t("spot.empty")]),
        movable.includes(spot) && t("spot.movable"),
        held.includes(seenBy(mover, spot)) && t("spot.held"),
      ];
      button.setAttribute("aria-label", label.filter(Boolean).join(", "));
      button.classList.toggle("can-move", movable.includes(spot));
    }
  }

  /** Put the focus on a checker that can move, or else on a marked point, and give that spot. */
  focusMovable() {
    const { mover, movable, targets } = this.#board.state;
    const spots = movable.length ? this.#movable() : targets.map((point) => seenBy(mover, point));
    const spot = spots.find((one) => this.#buttons[one] === document.activeElement) ?? spots.at(0);
    if (spot !== undefined) this.#buttons[spot].focus();
    return spot;
  }

  /** The spots with a checker that can move, the rearmost first. */
  #movable() {
    const { mover, movable } = this.#board.state;
    return movable.toSorted((a, b) => b - a).map((point) => seenBy(mover, point));
  }

  /** @param {KeyboardEvent} event @param {number} spot */
  #press(event, spot) {
    const { key } = event;
    const { input, numbering } = this.#board.state;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === "ArrowLeft" || key === "ArrowRight") {
      const movable = this.#movable();
      const index = movable.indexOf(spot) + (key === "ArrowRight" ? 1 : -1);
      this.#buttons[movable.at(index % movable.length) ?? spot].focus();
    } else if (key === "ArrowUp" || key === "ArrowDown") {
      const point = seenBy(numbering, spot) + (key === "ArrowUp" ? 1 : BAR);
      this.#buttons[seenBy(numbering, point % (BAR + 1))].focus();
    } else if (key === "Enter" || key === " ") {
      input?.tap(spot);
    } else if (/^[1-6]$/.test(key) && this.#movable().length) {
      input?.tap(spot, Number(key));
    } else return;
    event.preventDefault();
    event.stopPropagation();
  }
}
