// The SVG colours, gradients and filters for wood and inlay, defined once for all boards.

import { svg } from "../ui/dom.js";
import { FINISHES } from "./finishes.js";

export const PEARL = "#f4ecd8";
export const EBONY = "#1e120c";
export const BOXWOOD = "#d8b06c";
export const PADAUK = "#922f1d";
export const MOSAIC = 12;

/**
 * @param {"linearGradient" | "radialGradient"} kind @param {Record<string, number>} shape
 * @returns {(id: string, stops: Record<number, string>) => SVGElement} with stops by percentage
 */
const gradient = (kind, shape) => (id, stops) =>
  svg(
    kind,
    { id, ...shape },
    ...Object.entries(stops).map(([at, colour]) =>
      svg("stop", { offset: `${at}%`, "stop-color": colour }),
    ),
  );

/**
 * Dark streaks to lay over a colour: fine pores, and a broad figure that bends them.
 * @param {string} id @param {string} pores @param {string} figure noise frequencies
 */
function grain(id, pores, figure) {
  /** @param {string} baseFrequency @param {number} seed @param {string} result */
  const noise = (baseFrequency, seed, result) =>
    svg("feTurbulence", { type: "fractalNoise", baseFrequency, numOctaves: 3, seed, result });
  return svg(
    "filter",
    { id, x: 0, y: 0, width: 1, height: 1, "color-interpolation-filters": "sRGB" },
    noise(pores, 4, "pores"),
    noise(figure, 11, "figure"),
    svg("feComposite", { in: "pores", in2: "figure", operator: "arithmetic", k2: 0.42, k3: 0.58 }),
    svg("feColorMatrix", { values: "0 0 0 0 .13  0 0 0 0 .06  0 0 0 0 .02  2.3 0 0 0 -.9" }),
    svg("feComposite", { in2: "SourceAlpha", operator: "in" }),
  );
}

function mosaic() {
  return svg(
    "pattern",
    { id: "mosaic", width: 2 * MOSAIC, height: MOSAIC, patternUnits: "userSpaceOnUse" },
    svg("rect", { width: 2 * MOSAIC, height: MOSAIC, fill: EBONY }),
    svg("path", { d: "M0 6 6 1l6 5-6 5Z", fill: PEARL }),
    svg("path", { d: "m12 6 6-5 6 5-6 5Z", fill: BOXWOOD }),
    svg("path", { d: "m3.6 6 2.4-2 2.4 2L6 8ZM15.6 6 18 4l2.4 2L18 8Z", fill: PADAUK }),
    svg("path", { d: "M0 .5h24M0 11.5h24", stroke: BOXWOOD }),
  );
}

export function defineMaterials() {
  const lit = gradient("radialGradient", { cx: 0.36, cy: 0.3, r: 0.8 });
  const slant = gradient("linearGradient", { x1: 0, y1: 0, x2: 1, y2: 1 });
  const across = gradient("linearGradient", { x2: 1 });
  const definitions = svg(
    "defs",
    {},
    lit("white-body", { 0: "#fffdf4", 55: "#f0e3c4", 100: "#c7b085" }),
    lit("black-body", { 0: "#5a4840", 50: "#271b17", 100: "#0c0706" }),
    slant("white-dish", { 0: "#d9c69e", 60: "#f6ecd3", 100: "#fffdf5" }),
    slant("black-dish", { 0: "#0d0807", 60: "#2c201b", 100: "#4d3c35" }),
    gradient("radialGradient", {})("shadow", { 78: "#000a", 100: "#0000" }),
    slant("pearl", { 0: "#fffaf0", 35: "#e3e6dc", 60: "#f7e6df", 100: "#d8d2bd" }),
    across("brass", { 0: "#7d5d22", 42: "#e9cd83", 58: "#b8903f", 100: "#6f511c" }),
    ...Object.entries(FINISHES).map(([name, { field }]) =>
      gradient("radialGradient", { r: 0.75 })(`field-${name}`, { 0: field[0], 100: field[1] }),
    ),
    grain("grain-across", "0.35 0.012", "0.028 0.0035"),
    grain("grain-along", "0.012 0.4", "0.003 0.05"),
    svg("filter", { id: "soft" }, svg("feGaussianBlur", { stdDeviation: 5 })),
    mosaic(),
  );
  return svg("svg", { class: "unseen", "aria-hidden": "true" }, definitions);
}
