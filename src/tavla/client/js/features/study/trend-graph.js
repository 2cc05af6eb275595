// PR over time, inside the band of its uncertainty. Better play is drawn higher.

import { html, svg } from "../../ui/dom.js";
import { day, decimal, t } from "../../ui/text.js";

const GRID = 5;

/** @param {Schemas["PerformanceView"][]} points at least two */
export function trendGraph(points) {
  const worst =
    GRID * Math.ceil(Math.max(1, ...points.map(({ pr, margin }) => pr + margin)) / GRID);
  const x = (/** @type {number} */ index) => (100 * index) / (points.length - 1);
  const y = (/** @type {number} */ pr) => (100 * Math.max(pr, 0)) / worst;
  /** @param {number} sign */
  const edge = (sign) => points.map(({ pr, margin }, n) => `${x(n)},${y(pr + sign * margin)}`);
  const dots = points.map(({ pr, margin, last }, index) =>
    svg(
      "circle",
      { cx: `${x(index)}%`, cy: `${y(pr)}%`, r: 4 },
      svg("title", {}, `${day(last)}: ${decimal(pr, 1)} ± ${decimal(margin, 1)}`),
    ),
  );
  const [first, last] = [points[0], points[points.length - 1]];
  const label = t("progress.graph", { first: decimal(first.pr, 1), last: decimal(last.pr, 1) });
  // The lines stretch with the page; the dots must stay round, so they are outside them.
  const lines = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
    svg("polygon", { points: [...edge(1), ...edge(-1).reverse()].join(" ") }),
    svg("polyline", { points: edge(0).join(" ") }),
  );
  const small = (/** @type {string} */ text) => html("small", {}, text);
  return html(
    "figure",
    { class: "rating-graph trend" },
    html("div", { "aria-hidden": "true" }, small("0"), small(`${worst}`)),
    svg("svg", { role: "img", "aria-label": label }, lines, ...dots),
    html(
      "figcaption",
      {},
      html("span", {}, small(day(first.first)), small(day(last.last))),
      small(t("progress.legend")),
    ),
  );
}
