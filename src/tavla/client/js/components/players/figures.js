// A player's or a member's main figures, as tiles.

import { html } from "../../ui/dom.js";

/** @param {string[][]} rows each a name and a value */
export const figureList = (rows) =>
  html(
    "dl",
    {},
    ...rows.map(([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, value))),
  );
