// Makes a board that looks and moves as the player's settings say, also when they change.

import { Board } from "../board/board.js";
import { colourOf, settings } from "../ui/settings.js";
import { motion, reducedMotion } from "../ui/timing.js";

/**
 * @param {AbortSignal} signal @param {object} [options]
 * @param {string} [options.description] makes the board a picture with this label
 * @param {boolean} [options.alwaysNumbered] for screens whose text names points
 * @param {boolean} [options.alwaysLying] for screens that are compared with a real board
 */
export function createBoard(
  signal,
  { description, alwaysNumbered = false, alwaysLying = false } = {},
) {
  const board = new Board(description, signal);
  const applySettings = () =>
    board.set({
      colours: [0, 1].map(colourOf),
      finish: settings.finish,
      mirrored: settings.home === "left",
      lying: alwaysLying || settings.lying,
      numbered: alwaysNumbered || settings.numbers,
      pace: motion(1),
    });
  applySettings();
  addEventListener("settings", applySettings, { signal });
  reducedMotion.addEventListener("change", applySettings, { signal });
  return board;
}
