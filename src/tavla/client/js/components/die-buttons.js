// The six faces of a die as buttons, for entering a real throw.

import { dieFace } from "../board/dice.js";
import { range } from "../model/range.js";
import { html, svg } from "../ui/dom.js";

/** @param {number} face */
export const diePicture = (face) =>
  svg("svg", { viewBox: "-25 -25 52 52", "aria-hidden": "true" }, dieFace(face, "white"));

/** @param {(face: number) => void} enter */
export const dieButtons = (enter) =>
  range(1, 6).map((face) =>
    html("button", { "aria-label": String(face), onclick: () => enter(face) }, diePicture(face)),
  );
