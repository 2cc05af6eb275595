// The names of the players on a sheet, and of the two sides of the board.

import { colourOf } from "../../ui/settings.js";
import { t } from "../../ui/text.js";
import { printable } from "../../ui/user-text.js";

/** @import { Sheet } from "./sheet.js" */

/** @param {Sheet} sheet @param {number} player */
export const nameOn = ({ names }, player) =>
  printable(names[player]) || t("player.numbered", { number: player + 1 });

/** @param {number} side 0 is the near one */
export const colourName = (side) => t(`player.${colourOf(side)}`);
