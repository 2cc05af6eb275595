// The editor's address. It is a public interface.

import { readPair } from "./pair.js";
import { xgidOf } from "./position.js";
import { MAX_LENGTH } from "./setup.js";

/**
 * From backgammon, it may have a cube. `mover` is 1 if the side on roll is drawn above.
 * @typedef {Decision & {is_cube_live?: boolean, mover?: number}} EditedDecision
 */

/**
 * Released links must keep working. They end in a letter, as chat apps cut off punctuation.
 * @param {EditedDecision} decision
 */
export function editorLink({ sides, roll, away, is_cube_live, hit_and_run, mover }) {
  const options = [
    roll && `roll=${roll.join("")}`,
    away && `away=${away.join("-")}`,
    is_cube_live && "cube=live",
    mover && "mover=above",
    `ban=${hit_and_run ? "off" : "on"}`,
  ];
  return `#/position/${xgidOf(sides).slice("XGID=".length)}?${options.filter(Boolean).join("&")}`;
}

/**
 * Read what follows `#/position/`. The board stays text, for the server to check.
 * `impossible` names the options that are left out because no game can have them.
 * @param {string} address
 */
export function readEditorLink(address) {
  const [board, query] = address.split("?");
  const options = new URLSearchParams(query);
  const dice = readPair(options.get("roll"), /^([1-6])-?([1-6])$/);
  const needs = readPair(options.get("away"), /^(\d+)-(\d+)$/);
  const read = {
    roll: dice?.sort((one, other) => other - one) ?? null,
    away: needs?.every((points) => points >= 1 && points <= MAX_LENGTH) ? needs : null,
  };
  return {
    // Programs that build a link escape an ID's `/`, `+`, `:` and `=`.
    board: board.replace(/%[23][0-9a-f]/gi, decodeURIComponent),
    ...read,
    impossible: Object.entries(read).flatMap(([name, value]) =>
      !value && options.get(name) ? name : [],
    ),
    mover: options.get("mover") === "above" ? 1 : 0,
    is_cube_live: options.get("cube") === "live",
    hit_and_run: options.get("ban") === "off",
  };
}
