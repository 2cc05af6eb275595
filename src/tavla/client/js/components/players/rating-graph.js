// A rating after each rated match.

import { html, svg } from "../../ui/dom.js";
import { t } from "../../ui/text.js";

const GRID = 25;

/** @param {number[]} ratings the first is the one before the first match @param {string} caption its key */
export function ratingGraph(ratings, caption = "players.graph") {
  const low = GRID * Math.floor(Math.min(...ratings) / GRID);
  const high = Math.max(GRID * Math.ceil(Math.max(...ratings) / GRID), low + GRID);
  const points = ratings.map((rating, index) => `${index},${high - rating}`).join(" ");
  const [first, last] = [ratings[0], ratings[ratings.length - 1]].map(Math.round);
  const label = t(caption, { first, last, count: ratings.length - 1 });
  const viewBox = `0 0 ${ratings.length - 1} ${high - low}`;
  return html(
    "figure",
    { class: "rating-graph" },
    html(
      "div",
      { "aria-hidden": "true" },
      html("small", {}, `${high}`),
      html("small", {}, `${low}`),
    ),
    svg(
      "svg",
      { viewBox, preserveAspectRatio: "none", "aria-hidden": "true" },
      svg("polyline", { points }),
    ),
    html("figcaption", {}, html("small", {}, label)),
  );
}
