// The plaque with the roll's name.

import { BAR } from "../model/points.js";
import { svg } from "../ui/dom.js";

/** @import { Geometry } from "./geometry.js" */
/** @import { BoardState } from "./state.js" */

/**
 * On an upright board only the bar is wide enough, where no checker is on it.
 * @param {Sides} sides @param {Geometry} geometry
 */
function placeOnBar(sides, geometry) {
  const free = [0, 1].filter((player) => !sides[player][BAR]);
  if (!free.length) return null;
  const distance = geometry.depth / (free.length > 1 ? 2 : 4);
  return geometry.at(geometry.along(BAR), geometry.across(free[0] === 1, distance));
}

/** @param {BoardState} state @param {Geometry} geometry */
export function drawRollName({ dice, sides }, geometry) {
  if (!dice?.name || dice.player === null) return null;
  const place = geometry.upright
    ? placeOnBar(sides, geometry)
    : geometry.throwing(1 - dice.player, 0);
  const width = 44 + 14 * dice.name.length;
  return (
    place &&
    svg(
      "g",
      { class: "plaque", transform: `translate(${place.x} ${place.y})` },
      svg("rect", { x: -width / 2, y: -23, width, height: 46, rx: 23 }),
      svg("text", { lang: "tr" }, dice.name),
    )
  );
}
