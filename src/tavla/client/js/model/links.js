// Addresses of screens that are built from data.

import { readPair } from "./pair.js";
import { xgidOf } from "./position.js";

/** @typedef {Decision & {is_cube_live?: boolean}} EditedDecision from backgammon, it may have a cube */

/** It leads on to the table's kept review. @param {View} view */
export const reviewLink = ({ id }) => `#/review/${id}`;

/** @param {string} id a kept review's @param {{game: number, turn: number}} [place] */
export const keptLink = (id, place) =>
  `#/reviews/${id}${place ? `/${place.game}-${place.turn}` : ""}`;

/**
 * Released links must keep working. They end in a letter, as chat apps cut off punctuation.
 * @param {EditedDecision} decision
 */
export function editorLink({ sides, roll, away, is_cube_live, hit_and_run }) {
  const options = [
    roll && `roll=${roll.join("")}`,
    away && `away=${away.join("-")}`,
    is_cube_live && "cube=live",
    `ban=${hit_and_run ? "off" : "on"}`,
  ];
  return `#/position/${xgidOf(sides).slice("XGID=".length)}?${options.filter(Boolean).join("&")}`;
}

/**
 * Read what follows `#/position/`. The board stays text, for the server to check.
 * @param {string} address
 */
export function readEditorLink(address) {
  const [board, query] = address.split("?");
  const options = new URLSearchParams(query);
  return {
    board,
    roll:
      readPair(options.get("roll"), /^([1-6])([1-6])$/)?.sort((one, other) => other - one) ?? null,
    away: readPair(options.get("away"), /^(\d+)-(\d+)$/),
    is_cube_live: options.get("cube") === "live",
    hit_and_run: options.get("ban") === "off",
  };
}
