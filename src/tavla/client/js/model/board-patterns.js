// The conditions on a board for which players have words.

import { seenBy } from "./points.js";
import { CHECKERS } from "./position.js";
import { conditionCode } from "./search-address.js";

/** @import { Condition } from "./search-address.js" */

/** @param {Condition["count"]} count @param {Condition["place"]} place */
const has = (count, place, least = 1, most = CHECKERS) => ({ count, place, least, most });

/** In the numbering of the side that they are about. */
const NAMED = {
  on_bar: has("checkers", "bar"),
  far_5: has("points", [20, 20]),
  far_4: has("points", [21, 21]),
  far_7: has("points", [18, 18]),
  far_1: has("points", [24, 24]),
  anchor: has("points", [18, 24]),
  two_anchors: has("points", [19, 24], 2),
  escaped: has("checkers", [18, 24], 0, 0),
  own_5: has("points", [5, 5]),
  own_7: has("points", [7, 7]),
  strong_home: has("points", [1, 6], 4),
  closed_home: has("points", [1, 6], 6),
  home_blot: has("blots", [1, 6]),
  off: has("checkers", "off"),
};

/** Each with the key of its text, and in the student's numbering. @param {Condition["side"]} side */
export const namedConditions = (side) =>
  Object.entries(NAMED).map(([name, { place, ...rest }]) => {
    const player = +(side === "other");
    const hers =
      typeof place === "string"
        ? place
        : place.map((point) => seenBy(player, point)).sort((one, other) => one - other);
    const condition = /** @type {Condition} */ ({ side, place: hers, ...rest });
    return { key: `pattern.${side}.${name}`, condition };
  });

/** @param {Condition} one @param {Condition} other */
export const isSameCondition = (one, other) => conditionCode(one) === conditionCode(other);
