// What an editor's link asks for.

import { readEditorLink } from "../../model/links.js";
import { START, sidesOf } from "../../model/position.js";
import { MAX_LENGTH } from "../../model/setup.js";
import { t } from "../../ui/text.js";

/** @import { EditedDecision } from "../../model/links.js" */

/** @type {EditedDecision} */
export const FIRST = {
  sides: sidesOf(START, START),
  roll: null,
  away: null,
  is_cube_live: false,
  hit_and_run: false,
  mover: 0,
};

/**
 * A link may hold a whole ID. What its own options say goes first.
 * @param {string} address @param {Schemas["PositionView"]} [found] what its board holds
 * @returns {EditedDecision}
 */
export function linkedDecision(address, found) {
  const { roll, away, is_cube_live, hit_and_run, mover, impossible } = readEditorLink(address);
  const hasScore = !!away || impossible.includes("away");
  return {
    sides: found?.sides ?? FIRST.sides,
    roll: roll || impossible.includes("roll") ? roll : (found?.roll ?? null),
    away: hasScore ? away : (found?.away ?? null),
    is_cube_live: is_cube_live || (!hasScore && !!found?.is_cube_live),
    hit_and_run,
    mover,
  };
}

/** What was left out of a link, and why. @param {string} address */
export const linkFaults = (address) =>
  readEditorLink(address)
    .impossible.map((option) => t(`editor.impossible_${option}`, { most: MAX_LENGTH }))
    .join(" ");
