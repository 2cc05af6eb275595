// The dice on the board.

import { range } from "../model/range.js";
import { fill, svg } from "../ui/dom.js";
import { translate } from "./geometry.js";

/** @import { Geometry } from "./geometry.js" */
/** @import { BoardState, Throw } from "./state.js" */

export const TUMBLE = 520;
const SIZE = 46;
const SPACING = 58;
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** A die around the origin. @param {number} value @param {string} classes */
export function dieFace(value, classes) {
  const pips = PIPS[value].map((cell) =>
    svg("circle", {
      class: "pip",
      cx: 12 * ((cell % 3) - 1),
      cy: 12 * (Math.floor(cell / 3) - 1),
      r: value === 1 ? 6 : 4.2,
    }),
  );
  const box = { x: -SIZE / 2, y: -SIZE / 2, width: SIZE, height: SIZE, rx: 9 };
  return svg(
    "g",
    { class: `die ${classes}`, "data-face": value },
    svg("rect", { ...box, x: box.x + 1.5, y: box.y + 3, class: "under" }),
    svg("rect", { ...box, class: "body" }),
    ...pips,
  );
}

export class Dice {
  element = svg("g", { class: "dice", "aria-hidden": "true" });
  /** @type {{holder: SVGGElement, place: XY}[]} */
  #dice = [];
  #drawn = "";

  /** @param {BoardState} state @param {Geometry} geometry */
  draw({ dice, colours, tumble, pace }, geometry) {
    // Replacing unchanged dice would cut their animation short, and lose a click that has begun.
    const drawn = JSON.stringify([dice, colours, geometry.key]);
    if (drawn !== this.#drawn) {
      if (dice) this.#place(dice, colours, geometry);
      else fill(this.element);
    }
    this.#drawn = drawn;
    if (dice && tumble && pace) this.#tumble(geometry, TUMBLE * pace);
  }

  /** @param {Throw} dice @param {string[]} colours @param {Geometry} geometry */
  #place({ player, faces, spent, complete }, colours, geometry) {
    this.#dice = faces.map((face, index) => {
      const offset = player === null ? 0 : (index - (faces.length - 1) / 2) * SPACING;
      const place = geometry.throwing(player ?? index, offset);
      const state = face === 0 ? "waiting" : spent?.[index] ? "spent" : "";
      const reach = svg("circle", { class: "reach", r: 44 });
      const holder = svg("g", {}, reach, dieFace(face, `${colours[player ?? index]} ${state}`));
      holder.style.transform = `${translate(place)} rotate(${((face * 5 + index * 7) % 13) - 6}deg)`;
      return { holder, place };
    });
    const beside = (faces.length + 1) * (SPACING / 2);
    fill(
      this.element,
      ...this.#dice.map(({ holder }) => holder),
      player !== null && complete && tick(geometry.throwing(player, beside)),
    );
  }

  /**
   * Animate the dice from the middle of the board to their places.
   * @param {Geometry} geometry @param {number} duration
   */
  #tumble(geometry, duration) {
    const middle = geometry.at(geometry.length / 2, geometry.breadth / 2);
    for (const { holder, place } of this.#dice) {
      const from = {
        x: middle.x + 80 * (Math.random() - 0.5),
        y: middle.y + 80 * (Math.random() - 0.5),
      };
      const spin = (place.x > middle.x ? -1 : 1) * (400 + 200 * Math.random());
      const transform = [
        `${translate(from)} rotate(${spin}deg) scale(1.5)`,
        `${holder.style.transform} scale(1)`,
      ];
      holder.animate({ transform }, { duration, easing: "cubic-bezier(.15,.7,.3,1)" });
      for (const turn of range(1, 3)) {
        const passing = dieFace(
          1 + Math.floor(Math.random() * 6),
          holder.lastElementChild?.classList[1] ?? "",
        );
        holder.append(passing);
        setTimeout(() => passing.remove(), duration * 0.18 * (4 - turn));
      }
    }
  }
}

/** @param {XY} place */
const tick = ({ x, y }) =>
  svg(
    "g",
    { class: "tick", transform: `translate(${x} ${y})` },
    svg("circle", { class: "reach", r: 40 }),
    svg("circle", { r: 22 }),
    svg("path", { d: "m-10 1 7 7 13-15" }),
  );
