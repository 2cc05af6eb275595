// Marks over the checkers, and point numbers. Marks differ in shape, not only in colour.

import { BAR, OFF, seenBy } from "../model/points.js";
import { range } from "../model/range.js";
import { svg } from "../ui/dom.js";
import { CHECKER, FRAME } from "./geometry.js";
import { drawRollName } from "./roll-name.js";

/** @import { Geometry } from "./geometry.js" */
/** @import { BoardState, Steps } from "./state.js" */

const RADIUS = CHECKER / 2;

/** @param {string} kind @param {XY} place @param {number} r */
const ring = (kind, { x, y }, r) => svg("circle", { class: kind, cx: x, cy: y, r });

/** @param {XY} place */
const padlock = ({ x, y }) =>
  svg(
    "g",
    { class: "held", transform: `translate(${x} ${y})` },
    svg("circle", { r: 19 }),
    svg("path", { d: "M-5.5-2v-4a5.5 5.5 0 0 1 11 0v4" }),
    svg("rect", { x: -9, y: -3, width: 18, height: 14, rx: 2.5 }),
  );

/**
 * An arrow that bows towards the board's middle line, clear of the checkers that it passes.
 * @param {XY} from @param {XY} to @param {Geometry} geometry @param {number} bend
 */
function arrow(from, to, geometry, bend) {
  const middle = geometry.at(geometry.length / 2, geometry.breadth / 2);
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(dx, dy);
  const side = Math.sign(dx * (middle.y - from.y) - dy * (middle.x - from.x)) || 1;
  const bow = bend * side * Math.min((0.35 * (geometry.upright ? dy : dx) ** 2) / length, 90);
  const neck = length - 24;
  const [x, y] = [neck / 2, bow];
  const slope = (Math.atan2(-bow, x) * 180) / Math.PI;
  const shaft = `M0 0Q${x} ${y} ${neck} 0`;
  const head = { d: "M-2-16 27 0-2 16Z", transform: `translate(${neck} 0) rotate(${slope})` };
  return svg(
    "g",
    {
      class: "arrow",
      transform: `translate(${from.x} ${from.y}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`,
    },
    svg("path", { class: "outline", d: shaft }),
    svg("path", { class: "head", ...head }),
    svg("path", { class: "shaft", d: shaft }),
  );
}

/**
 * @param {Steps} play @param {Sides} sides @param {Geometry} geometry
 * @param {number} bend tells two plays' arrows apart
 */
function arrows({ player, steps }, sides, geometry, bend = 1) {
  const counts = [...sides[player]];
  return steps.map(({ source, target }) => {
    const from = geometry.slot(player, source, counts[source] - 1, counts[source]--);
    const to = geometry.slot(player, target, sides[player][target], ++counts[target]);
    return arrow(from, to, geometry, bend);
  });
}

/**
 * A dot on each checker that arrived, and an outline where each one left.
 * @param {Steps} play @param {Sides} sides @param {Geometry} geometry
 */
function traces({ player, steps }, sides, geometry) {
  return range(1, BAR).flatMap((point) => {
    const change = steps.reduce(
      (n, step) => n + +(step.target === point) - +(step.source === point),
      0,
    );
    const count = sides[player][point];
    const at = (/** @type {number} */ index) => geometry.slot(player, point, index, count || 1);
    // Above five, checkers overlap and the top one shows the count, so that one gets a ring.
    if (change > 0 && count > 5) return [ring("arrived wide", at(count - 1), 21)];
    if (change > 0)
      return range(Math.max(count - change, 0), count - 1).map((n) => ring("arrived", at(n), 7));
    if (point !== BAR && sides[1 - player][BAR - point]) return [];
    return range(count, count - change - 1).map((index) => ring("left", at(index), RADIUS - 4));
  });
}

/** @param {BoardState} state @param {Geometry} geometry */
export function drawMarks(state, geometry) {
  const { sides, mover: player, movable, targets, held } = state;
  const own = sides[player];
  /** @param {number} point */
  const top = (point) => geometry.slot(player, point, own[point] - 1, own[point]);
  /** @param {number} point */
  const landing = (point) =>
    geometry.slot(player, point, own[point] + (point === OFF ? 2 : 0), own[point] + 1);
  /** @param {number} point */
  const outline = (point) =>
    svg("rect", { class: "marked", ...geometry.area(seenBy(player, point)), rx: 12 });
  return [
    ...state.marked.map(outline),
    ...(state.lastPlay ? traces(state.lastPlay, sides, geometry) : []),
    ...movable.map((point) => ring("movable", top(point), RADIUS)),
    ...targets.map((point) => ring("target", landing(point), RADIUS - 3)),
    ...held.map((point) => padlock(top(point))),
    state.otherArrows &&
      svg("g", { class: "other" }, ...arrows(state.otherArrows, sides, geometry, -0.5)),
    ...(state.arrows ? arrows(state.arrows, sides, geometry) : []),
    !(state.arrows || state.otherArrows) && drawRollName(state, geometry),
  ];
}

/** @param {BoardState} state @param {Geometry} geometry */
export function drawNumbers({ numbered, numbering }, geometry) {
  const bare = FRAME - geometry.inlay.inset - geometry.inlay.width;
  return (numbered ? range(1, 24) : []).map((spot) => {
    const place = geometry.at(geometry.along(spot), geometry.across(spot <= 12, -bare / 2));
    return svg("text", { ...place, "data-spot": spot }, String(seenBy(numbering, spot)));
  });
}
