// The colour of a player's checkers, as a word and as a dot.

import { html } from "../ui/dom.js";
import { colourOf } from "../ui/settings.js";
import { t } from "../ui/text.js";

/** @param {number} player */
export const colourName = (player) => t(`player.${colourOf(player)}`);

/** @param {number} player */
export const chip = (player) =>
  html("span", {
    class: `chip ${colourOf(player)}`,
    role: "img",
    "aria-label": colourName(player),
  });
