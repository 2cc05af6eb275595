// PR over time, inside the band of its uncertainty. Better play is drawn higher.

import { worstShown } from "../../model/trend-scale.js";
import { html, svg } from "../../ui/dom.js";
import { day, decimal, t } from "../../ui/text.js";

/** @typedef {Schemas["PerformanceView"]} Point */

/** @param {Point} point */
const figureOf = ({ pr, margin }) => `${decimal(pr, 1)} ± ${decimal(margin, 1)}`;

/** @param {string} text */
const small = (text) => html("small", {}, text);

/**
 * A point beyond the scale is an arrow on the lower edge, with its figures under the graph. The
 * line passes it by.
 * @param {Point[]} points at least two
 */
export function trendGraph(points) {
  const worst = worstShown(points);
  const shown = points.filter(({ pr }) => pr <= worst);
  const beyond = points.filter(({ pr }) => pr > worst);
  const x = (/** @type {Point} */ point) => (100 * points.indexOf(point)) / (points.length - 1);
  const y = (/** @type {number} */ pr) => (100 * Math.min(Math.max(pr, 0), worst)) / worst;
  /** @param {number} sign */
  const edge = (sign) => shown.map((one) => `${x(one)},${y(one.pr + sign * one.margin)}`);
  /** @param {Point} point */
  const title = (point) => svg("title", {}, `${day(point.last)}: ${figureOf(point)}`);
  const dots = shown.map((one) =>
    svg("circle", { cx: `${x(one)}%`, cy: `${y(one.pr)}%`, r: 4 }, title(one)),
  );
  const arrows = beyond.map((one) =>
    svg("svg", { x: `${x(one)}%`, y: "100%" }, svg("path", { d: "M-6-9H6L0 0Z" }, title(one))),
  );
  const notes = beyond.map((one) => {
    const details = { figure: figureOf(one), count: one.decisions, day: day(one.last) };
    return html("small", { class: "beyond" }, t("progress.beyond", details));
  });
  const [from, to] = [shown[0], shown[shown.length - 1]].map(({ pr }) => decimal(pr, 1));
  const label = t("progress.graph", { first: from, last: to });
  // The lines stretch with the page; the dots must stay round, so they are outside them.
  const lines = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
    svg("polygon", { points: [...edge(1), ...edge(-1).reverse()].join(" ") }),
    svg("polyline", { points: edge(0).join(" ") }),
  );
  const days = [points[0].first, points[points.length - 1].last].map((time) => small(day(time)));
  return html(
    "figure",
    { class: "rating-graph trend" },
    html("div", { "aria-hidden": "true" }, small("0"), small(`${worst}`)),
    svg("svg", { role: "img", "aria-label": label }, lines, ...dots, ...arrows),
    html("figcaption", {}, html("span", {}, ...days), ...notes, small(t("progress.legend"))),
  );
}
