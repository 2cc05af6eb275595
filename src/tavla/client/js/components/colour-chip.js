// A dot in the colour of a player's checkers.

import { html } from "../ui/dom.js";
import { colourOf } from "../ui/settings.js";
import { t } from "../ui/text.js";

/** @param {number} player */
export const chip = (player) =>
  html("span", {
    class: `chip ${colourOf(player)}`,
    role: "img",
    "aria-label": t(`player.${colourOf(player)}`),
  });
